// What system-upgrade-controller, Rancher and Fleet do when a user asks for a repair.
import { type Host, runInstaller } from '../clusters/host';
import type { SimulatedCluster } from '../clusters/simulated-cluster';
import { clusterAgent, fleetAgent } from '../objects/downstream-workloads';
import { condition, digest } from '../objects/metadata';
import { planLabel, upgradeFor, upgraderJob } from '../objects/upgrader';
import { putDeployment, putJob } from '../objects/workloads';
import { JOB, PLAN } from '../store/kinds';
import { labelSelector, valueAt } from '../store/selectors';
import type { EnvVar, KubeObject, Labels } from '../store/types';
import { publishHost } from './node-rollout';

const FORCE_DEPLOY = 'io.cattle.agent.force.deploy';
const CLEANUP = 'proxy-assistant-cleanup';

const labelsOf = ({ store }: SimulatedCluster, { name }: Host): Labels => store.get('node', name)?.metadata.labels ?? {};

/** A node without the Plan's label gets a new Job, unless it still has one. */
function rerunUpgrader(cluster: SimulatedCluster): void {
  const upgrade = upgradeFor(cluster, 'linux');
  const lacksLabel = (host: Host): boolean => host.joined && host.os === 'linux' && labelsOf(cluster, host)[planLabel('linux')] !== upgrade.hash;

  for (const host of cluster.provisioned && !cluster.rollout ? cluster.hosts.filter(lacksLabel) : []) {
    const job = upgraderJob(cluster, upgrade, host);

    if (!cluster.store.get(JOB, `cattle-system/${ job.metadata.name }`) && !labelsOf(cluster, host)[planLabel('linux')]) {
      runInstaller(host, cluster.env);
      host.planLabels = { ...host.planLabels, [planLabel('linux')]: upgrade.hash };
      putJob(cluster.store, job, host.name);
      publishHost(cluster, host);
    }
  }
}

function runCleanup(cluster: SimulatedCluster): void {
  const plan = cluster.store.get(PLAN, `cattle-system/${ CLEANUP }`);
  const envs = (valueAt(plan, 'spec.upgrade.envs') ?? []) as EnvVar[];
  const latestHash = digest(envs, 56);

  if (!plan || plan.status?.latestHash === latestHash) {
    return;
  }
  const selects = labelSelector(Object.entries(Object(valueAt(plan, 'spec.nodeSelector.matchLabels'))).map((pair) => pair.join('=')).join());
  const names = envs.find(({ name }) => name === 'NAMES')?.value?.split('|') ?? [];
  const clean = (env: EnvVar[]): EnvVar[] => env.filter(({ name }) => !names.includes(name.toUpperCase()));

  for (const host of cluster.hosts.filter((each) => selects(labelsOf(cluster, each)))) {
    Object.assign(host, { agentEnv: clean(host.agentEnv), serviceEnv: clean(host.serviceEnv), planLabels: { ...host.planLabels, [`plan.upgrade.cattle.io/${ CLEANUP }`]: latestHash } });
    publishHost(cluster, host);
  }
  cluster.store.put({ ...plan, status: { latestHash, conditions: [condition('Complete', true, 'Complete')] } });
}

/** Copies a raised number to the status, and says whether it was raised. */
function acknowledge(cluster: SimulatedCluster, object: KubeObject, requested: string, applied: string): boolean {
  const isRaised = object.spec?.[requested] !== object.status?.[applied];

  if (isRaised) {
    cluster.store.put({ ...object, status: { ...object.status, [applied]: object.spec?.[requested] } });
  }

  return isRaised;
}

function runFleet(local: SimulatedCluster): void {
  local.store.list('fleet.cattle.io.gitrepo').forEach((repo) => acknowledge(local, repo, 'forceSyncGeneration', 'updateGeneration'));
  for (const object of local.store.list('fleet.cattle.io.cluster')) {
    const cluster = [...local.rancher.clusters.values()].find(({ provisioningId }) => provisioningId === `${ object.metadata.namespace }/${ object.metadata.name }`);

    if (acknowledge(local, object, 'redeployAgentGeneration', 'agentDeployedGeneration') && cluster) {
      putDeployment(cluster.store, fleetAgent(cluster), cluster.hosts[0]?.name ?? '');
    }
  }
}

/** Call it after a write to a cluster's Kubernetes API. */
export function runRepairs(cluster: SimulatedCluster): void {
  rerunUpgrader(cluster);
  runCleanup(cluster);
  if (cluster.type === 'local') {
    runFleet(cluster);
  }
}

/** Call it after a write to the management cluster. */
export function redeployAgentIfAsked(cluster: SimulatedCluster): void {
  const { metadata, ...rest } = cluster.management();

  if (metadata.annotations?.[FORCE_DEPLOY] === 'true' && cluster.tunnel === 'up') {
    putDeployment(cluster.store, clusterAgent(cluster), cluster.hosts[0]?.name ?? '');
    cluster.rancher.local.put({ ...rest, metadata: { ...metadata, annotations: { ...metadata.annotations, [FORCE_DEPLOY]: 'false' } } });
  }
}

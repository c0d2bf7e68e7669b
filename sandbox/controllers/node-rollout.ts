import { applyNodePlan, type Host, processEnv, runInstaller } from '../clusters/host';
import type { SimulatedCluster } from '../clusters/simulated-cluster';
import { coreDns, helmInstallJob, helmOperationPod, upgradeController } from '../objects/downstream-workloads';
import { machine, machineDeployments, machineProvisionJob } from '../objects/machines';
import { mirrorPods } from '../objects/mirror-pods';
import { node } from '../objects/node';
import { plan, planLabel, upgradeFor, upgraderJob } from '../objects/upgrader';
import { putDeployment, putJob } from '../objects/workloads';
import { rollOutAgents } from './agent-rollout';
import { publishStatus } from './cluster-status';

export const WAITING = {
  nodes: 'waiting for at least one control plane, etcd, and worker node to be registered',
  checkIn: 'waiting for agent to check in and apply initial plan',
  plan: 'waiting for plan to be applied',
  clusterAgent: 'waiting for cluster agent to connect',
};

const SYSTEMS = ['linux', 'windows'] as const;
const UPGRADER_CONCURRENCY = 10;

const CHARTS: Record<string, string[]> = { rke2: ['rke2-calico', 'rke2-coredns', 'rke2-metrics-server'], k3s: ['traefik', 'traefik-crd'] };

/** Shows on the Machine, and on the cluster, what the planner is waiting for. */
export function waitFor(cluster: SimulatedCluster, host: Host, message: string): void {
  const tier = host === cluster.hosts[0] ? 'bootstrap' : { server: 'etcd', worker: 'worker' }[host.role];

  cluster.rancher.local.put(machine(cluster, host, message));
  cluster.waitingFor = `configuring ${ tier } node(s) ${ host.machine }: ${ message }`;
  publishStatus(cluster);
}

function publishNode(cluster: SimulatedCluster, host: Host): void {
  cluster.store.put(node(cluster, host));
  mirrorPods(cluster, host).forEach((pod) => cluster.store.put(pod));
}

/** Writes the objects that show a host's present state. */
export function publishHost(cluster: SimulatedCluster, host: Host): void {
  publishNode(cluster, host);
  cluster.rancher.local.put(machine(cluster, host));
}

/** Before these releases, the script that a node driver runs sets the variables without exporting them, so its curl never sees them. */
function installerGetsVariables({ type, rancher }: SimulatedCluster): boolean {
  return type !== 'node-driver' || rancher.isAtLeast('2.14.3') || (rancher.isAtLeast('2.13.7') && !rancher.isAtLeast('2.14'));
}

/** The helm controller recreates its Jobs with the variables of the server that it runs on. */
export function runHelmJobs(cluster: SimulatedCluster, server: Host): void {
  for (const chart of CHARTS[cluster.distribution ?? ''] ?? []) {
    putJob(cluster.store, helmInstallJob(cluster, chart, processEnv(server, cluster.config)), server.name);
  }
}

function* join(cluster: SimulatedCluster, host: Host): Generator<void> {
  const { local } = cluster.rancher;

  waitFor(cluster, host, WAITING.checkIn);
  if (cluster.type === 'node-driver') {
    putJob(local, machineProvisionJob(cluster, host), cluster.rancher.cluster('local').hosts[0]?.name);
  }
  yield;
  host.joined = true;
  runInstaller(host, cluster.env, installerGetsVariables(cluster));
  applyNodePlan(host, cluster.env);
  publishHost(cluster, host);
  if (cluster.type === 'node-driver') {
    machineDeployments(cluster).forEach((pool) => local.put(pool));
  }
}

function* bootstrap(cluster: SimulatedCluster, server: Host): Generator<void> {
  const { store } = cluster;

  yield* join(cluster, server);
  runHelmJobs(cluster, server);
  [coreDns(cluster), upgradeController(cluster)].forEach((workload) => putDeployment(store, workload, server.name));
  store.put(helmOperationPod(cluster, server.name));
  cluster.tunnel = 'up';
}

/** The planner's route, to RKE2 or K3s: one node at a time. */
function* runPlanner(cluster: SimulatedCluster, hosts: Host[]): Generator<void> {
  for (const host of hosts) {
    if (host.joined) {
      waitFor(cluster, host, WAITING.plan);
      yield;
      applyNodePlan(host, cluster.env);
      publishHost(cluster, host);
    } else {
      yield* join(cluster, host);
    }
    if (host === hosts[0]) {
      runHelmJobs(cluster, host);
    }
  }
  cluster.waitingFor = undefined;
  publishStatus(cluster);
}

/** The upgrader's route, to the system agent: ten nodes at a time, of any role, whatever the planner does. */
function* runUpgrader(cluster: SimulatedCluster, os: Host['os'], hosts: Host[]): Generator<void> {
  const { store, rancher } = cluster;
  const upgrade = upgradeFor(cluster, os);
  const waiting = hosts.filter((host) => host.os === os);

  while (waiting.length) {
    const firstUnjoined = waiting.slice(0, UPGRADER_CONCURRENCY).findIndex(({ joined }) => !joined);
    const batch = waiting.splice(0, firstUnjoined < 0 ? UPGRADER_CONCURRENCY : firstUnjoined);

    store.put(plan(cluster, upgrade, batch.map(({ name }) => name), false));
    batch.forEach((host) => putJob(store, upgraderJob(cluster, upgrade, host), host.name, 'running'));
    yield;
    for (const host of batch) {
      // The Windows upgrader has no code for the proxy.
      if (os === 'linux') {
        runInstaller(host, cluster.env);
      }
      // A restarted system agent applies the plan that it has again, now with its new environment.
      if (!rancher.isAtLeast('2.15')) {
        applyNodePlan(host, host.planEnv);
      }
      host.planLabels = { [planLabel(os)]: upgrade.hash };
      putJob(store, upgraderJob(cluster, upgrade, host), host.name);
      publishNode(cluster, host);
    }
  }
  store.put(plan(cluster, upgrade, [], true));
}

/** Each step advances every controller that still has work. */
function* together(...controllers: Generator<void>[]): Generator<void> {
  for (let busy = controllers; (busy = busy.filter((controller) => !controller.next().done)).length;) {
    yield;
  }
}

function* rollOut(cluster: SimulatedCluster): Generator<void> {
  const canInstall = !cluster.proxyOnly || installerGetsVariables(cluster);
  const hosts = cluster.hosts.filter(({ joined }) => joined || canInstall);

  if (hosts[0]) {
    if (cluster.tunnel === 'never-connected') {
      yield* bootstrap(cluster, hosts[0]);
    }
    const agents = rollOutAgents(cluster);

    SYSTEMS.forEach((os) => cluster.store.put(plan(cluster, upgradeFor(cluster, os), [], false)));
    agents.next();
    yield;
    yield* together(agents, runPlanner(cluster, hosts), ...SYSTEMS.map((os) => runUpgrader(cluster, os, hosts)));
  }
  cluster.hosts.filter(({ joined }) => !joined).forEach((host) => waitFor(cluster, host, WAITING.checkIn));
}

/** Replaces any rollout that is under way. Nothing reaches a node until the cluster's next `step`. */
export function startNodeRollout(cluster: SimulatedCluster): void {
  const [first] = cluster.hosts;

  if (first?.joined) {
    waitFor(cluster, first, WAITING.plan);
  } else {
    cluster.waitingFor = WAITING.nodes;
    publishStatus(cluster);
  }
  cluster.rollout = rollOut(cluster);
}

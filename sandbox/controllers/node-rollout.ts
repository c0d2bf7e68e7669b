import { applyNodePlan, type Host, processEnv, runInstaller } from '../clusters/host';
import type { SimulatedCluster } from '../clusters/simulated-cluster';
import { coreDns, helmInstallJob, helmOperationPod, upgradeController } from '../objects/downstream-workloads';
import { machine, machineDeployments, machineProvisionJob } from '../objects/machines';
import { mirrorPods } from '../objects/mirror-pods';
import { node } from '../objects/node';
import { plan, planLabel, type Upgrade, upgradeFor, upgraderJob } from '../objects/upgrader';
import { putDeployment, putJob } from '../objects/workloads';
import { rollOutAgents } from './agent-rollout';
import { publishStatus } from './cluster-status';

export const WAITING = {
  nodes: 'waiting for at least one control plane, etcd, and worker node to be registered',
  checkIn: 'waiting for agent to check in and apply initial plan',
  plan: 'waiting for plan to be applied',
  clusterAgent: 'waiting for cluster agent to connect',
};

const CHARTS: Record<string, string[]> = { rke2: ['rke2-calico', 'rke2-coredns', 'rke2-metrics-server'], k3s: ['traefik', 'traefik-crd'] };

/** Shows on the Machine, and on the cluster, what the planner is waiting for. */
export function waitFor(cluster: SimulatedCluster, host: Host, message: string): void {
  const tier = host === cluster.hosts[0] ? 'bootstrap' : { server: 'etcd', worker: 'worker' }[host.role];

  cluster.rancher.local.put(machine(cluster, host, message));
  cluster.waitingFor = `configuring ${ tier } node(s) ${ host.machine }: ${ message }`;
  publishStatus(cluster);
}

/** Writes the objects that show a host's present state. */
export function publishHost(cluster: SimulatedCluster, host: Host): void {
  cluster.store.put(node(cluster, host));
  mirrorPods(cluster, host).forEach((pod) => cluster.store.put(pod));
  cluster.rancher.local.put(machine(cluster, host));
}

function* join(cluster: SimulatedCluster, host: Host): Generator<void> {
  const { local } = cluster.rancher;

  waitFor(cluster, host, WAITING.checkIn);
  if (cluster.type === 'node-driver') {
    putJob(local, machineProvisionJob(cluster, host), cluster.rancher.cluster('local').hosts[0]?.name);
  }
  yield;
  host.joined = true;
  runInstaller(host, cluster.env);
  applyNodePlan(host, cluster.env);
  publishHost(cluster, host);
  if (cluster.type === 'node-driver') {
    machineDeployments(cluster).forEach((pool) => local.put(pool));
  }
}

function* bootstrap(cluster: SimulatedCluster, server: Host): Generator<void> {
  const { store } = cluster;

  yield* join(cluster, server);
  for (const chart of CHARTS[cluster.distribution ?? ''] ?? []) {
    putJob(store, helmInstallJob(cluster, chart, processEnv(server, cluster.config)), server.name);
  }
  [coreDns(cluster), upgradeController(cluster)].forEach((workload) => putDeployment(store, workload, server.name));
  store.put(helmOperationPod(cluster, server.name));
  cluster.tunnel = 'up';
}

/** Both routes on one node: the upgrader Job for the system agent, and the node plan for RKE2 or K3s. */
function* update(cluster: SimulatedCluster, host: Host, upgrade: Upgrade): Generator<void> {
  const job = upgraderJob(cluster, upgrade, host);

  if (host.joined) {
    cluster.store.put(plan(cluster, upgrade, [host.name], false));
    putJob(cluster.store, job, host.name, 'running');
    waitFor(cluster, host, WAITING.plan);
    yield;
  } else {
    yield* join(cluster, host);
  }
  // The Windows upgrader has no code for the proxy.
  if (host.os === 'linux') {
    runInstaller(host, cluster.env);
  }
  applyNodePlan(host, cluster.env);
  host.planLabels = { [planLabel(host.os)]: upgrade.hash };
  putJob(cluster.store, job, host.name);
  publishHost(cluster, host);
}

function* rollOut(cluster: SimulatedCluster): Generator<void> {
  const { hosts, store } = cluster;

  if (!hosts[0]) {
    return;
  }
  if (cluster.tunnel === 'never-connected') {
    yield* bootstrap(cluster, hosts[0]);
  }
  const upgrades = { linux: upgradeFor(cluster, 'linux'), windows: upgradeFor(cluster, 'windows') };

  Object.values(upgrades).forEach((upgrade) => store.put(plan(cluster, upgrade, [], false)));
  yield* rollOutAgents(cluster);
  for (const host of hosts) {
    yield* update(cluster, host, upgrades[host.os]);
  }
  Object.values(upgrades).forEach((upgrade) => store.put(plan(cluster, upgrade, [], true)));
  cluster.waitingFor = undefined;
  publishStatus(cluster);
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

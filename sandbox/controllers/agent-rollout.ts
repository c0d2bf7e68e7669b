import type { SimulatedCluster } from '../clusters/simulated-cluster';
import { appliedAgentEnv, clusterAgent, fleetAgent } from '../objects/downstream-workloads';
import type { PodHealth } from '../objects/pod';
import { putDeployment } from '../objects/workloads';
import { publishStatus } from './cluster-status';

function deployAgents(cluster: SimulatedCluster, health: PodHealth): void {
  const isLocal = cluster.type === 'local';
  const agents = isLocal ? [fleetAgent(cluster)] : [clusterAgent(cluster), fleetAgent(cluster)];

  agents.forEach((agent) => putDeployment(cluster.store, agent, cluster.hosts[0]?.name ?? '', health));
  publishStatus(cluster, isLocal ? {} : { appliedAgentEnvVars: appliedAgentEnv(cluster) });
}

/** The two routes that every cluster has: cattle-cluster-agent and fleet-agent are redeployed. */
export function* rollOutAgents(cluster: SimulatedCluster): Generator<void> {
  deployAgents(cluster, 'starting');
  yield;
  deployAgents(cluster, 'running');
}

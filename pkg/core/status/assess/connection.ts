import type { ClusterIdentity } from '../../cluster/cluster-identity';
import { asText, at, count, fields, items } from '../../model/narrow';
import { slimConditions } from './kinds';

/** By `status.driver`: where the provider's status is, and the setting that makes its API endpoint public. */
const HOSTED = new Map([
  ['AKS', { status: 'aksStatus', path: ['privateCluster'], isPublic: false }],
  ['EKS', { status: 'eksStatus', path: ['publicAccess'], isPublic: true }],
  ['GKE', { status: 'gkeStatus', path: ['privateClusterConfig', 'enablePrivateEndpoint'], isPublic: false }],
  ['Alibaba', { status: 'aliStatus', path: ['endpointPublicAccess'], isPublic: true }],
]);

/** Rancher calls a hosted cluster's public API endpoint itself, so it can read and change the cluster without the agent. */
function isReachedDirectly({ management }: ClusterIdentity): boolean {
  const provider = HOSTED.get(asText(at(management, 'status', 'driver')));

  if (!provider) {
    return false;
  }

  const status = fields(at(management, 'status', provider.status));

  return at(status.upstreamSpec, ...provider.path) === provider.isPublic || status.privateRequiresTunnel !== true;
}

/** Rancher's own view of the cluster agent's tunnel. */
export interface AgentConnection {
  state: 'connected' | 'disconnected' | 'never-connected' | 'unknown';
  /** Rancher's own words, unmasked. */
  message: string;
  isReachedDirectly: boolean;
}

export function readConnection(cluster: ClusterIdentity): AgentConnection {
  // Rancher writes the management cluster's conditions first, and copies them.
  const statuses = [cluster.management, cluster.provisioning].map((object) => fields(object?.status));
  const [connected, ready] = ['Connected', 'Ready'].map((type) => statuses.flatMap((status) => slimConditions(status, type))[0]);
  const facts = { message: connected?.message || ready?.message || '', isReachedDirectly: isReachedDirectly(cluster) };
  const saysDisconnected = ready?.status === 'False' && ready.reason === 'Disconnected';

  if (cluster.kind === 'local' || connected?.status === 'True') {
    return { ...facts, state: 'connected' };
  }
  if (connected?.status !== 'False' && !saysDisconnected) {
    return { ...facts, state: 'unknown' };
  }

  const wasUp = saysDisconnected || ready?.status === 'True' || statuses.some((status) => status.ready === true || status.agentDeployed === true || status.agentImage);
  // A new cluster has no Ready condition at first.
  const isNew = Boolean(ready) || !statuses.some((status) => count(status.nodeCount) || items(status.appliedAgentEnvVars).length);

  return { ...facts, state: !wasUp && isNew ? 'never-connected' : 'disconnected' };
}

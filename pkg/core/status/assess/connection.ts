import type { ClusterIdentity } from '../../cluster/cluster-identity';
import { asText, at, fields } from '../../model/narrow';

/** By `status.driver`: where the provider's status is, and the setting that makes its API endpoint public. */
const HOSTED = new Map([
  ['AKS', { status: 'aksStatus', path: ['privateCluster'], isPublic: false }],
  ['EKS', { status: 'eksStatus', path: ['publicAccess'], isPublic: true }],
  ['GKE', { status: 'gkeStatus', path: ['privateClusterConfig', 'enablePrivateEndpoint'], isPublic: false }],
  ['Alibaba', { status: 'aliStatus', path: ['endpointPublicAccess'], isPublic: true }],
]);

/** Rancher calls a hosted cluster's public API endpoint itself, so it can read and change the cluster without the agent. */
export function isReachedDirectly({ management }: ClusterIdentity): boolean {
  const provider = HOSTED.get(asText(at(management, 'status', 'driver')));

  if (!provider) {
    return false;
  }

  const status = fields(at(management, 'status', provider.status));

  return at(status.upstreamSpec, ...provider.path) === provider.isPublic || status.privateRequiresTunnel !== true;
}

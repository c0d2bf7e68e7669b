import type { ProxyInput } from '../../model/types';

/** The settings of RKE2 and K3s that NO_PROXY must agree with. Absent when the cluster has the defaults. */
export function nodeConfig({ clusterCidr, serviceCidr, clusterDomain }: ProxyInput): Record<string, string> | undefined {
  const entries = Object.entries({ 'cluster-cidr': clusterCidr, 'service-cidr': serviceCidr, 'cluster-domain': clusterDomain })
    .filter((entry): entry is [string, string] => Boolean(entry[1]));

  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

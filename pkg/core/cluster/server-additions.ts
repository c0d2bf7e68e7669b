import ipaddr from 'ipaddr.js';
import type { ProxyInput } from '../model/types';

/** The IPv6 ranges are the defaults on a node that has no IPv4 address. */
const DEFAULT_POD_RANGES = '10.42.0.0/16,fd00:42::/56';
const DEFAULT_SERVICE_RANGES = '10.43.0.0/16,fd00:43::/112';

/** Go prints a range by its network address, in the shortest form. */
function asGoPrints(range: string): string {
  if (!ipaddr.isValidCIDR(range)) {
    return range;
  }

  const family = range.includes(':') ? ipaddr.IPv6 : ipaddr.IPv4;

  return `${ family.networkAddressFromCIDR(range).toString() }/${ range.split('/')[1] }`;
}

/** What an RKE2 or K3s server appends to its own NO_PROXY at start-up. */
export function serverAdditions({ clusterCidr, serviceCidr, clusterDomain }: ProxyInput): Set<string> {
  const ranges = `${ clusterCidr || DEFAULT_POD_RANGES },${ serviceCidr || DEFAULT_SERVICE_RANGES }`.toLowerCase().split(/[\s,]+/).filter(Boolean);

  return new Set(['.svc', `.${ (clusterDomain || 'cluster.local').toLowerCase() }`, ...ranges, ...ranges.map(asGoPrints)]);
}

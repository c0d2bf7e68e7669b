import { asText } from '../model/narrow';
import type { ProxyInput } from '../model/types';
import { addressAt, parseCidr, type Range } from '../proxy/address/address';
import { isHostName } from '../proxy/address/host';

export const DEFAULT_DOMAIN = 'cluster.local';

const DEFAULT_PODS = '10.42.0.0/16';
const DEFAULT_SERVICES = '10.43.0.0/16';

export interface ClusterNetwork {
  /** Empty when not known. */
  pods: Range[];
  services: Range[];
  /** The first address of the first service range, where pods reach the API server. */
  apiServer?: Range;
  domain: string;
}

function rangesOf(given: unknown, fallback: string): Range[] {
  return (asText(given).trim() || fallback).split(/[\s,]+/).flatMap((text) => parseCidr(text) ?? []);
}

/** The cluster's ranges and domain, with the RKE2 and K3s defaults where it names none. */
export function clusterNetwork(input: ProxyInput): ClusterNetwork {
  const services = rangesOf(input.serviceCidr, input.rangesUnknown ? '' : DEFAULT_SERVICES);
  const domain = asText(input.clusterDomain).trim().toLowerCase().replace(/^\.|\.$/g, '');

  return {
    pods: rangesOf(input.clusterCidr, input.rangesUnknown ? '' : DEFAULT_PODS),
    services,
    apiServer: services[0] && addressAt(services[0], 1n),
    domain: isHostName(domain) ? domain : DEFAULT_DOMAIN,
  };
}

import { parseRange, type Range } from '../network/address';
import { isPublicRegistry, metadataAddress } from '../network/clouds';
import { clusterNetwork, type ClusterNetwork } from '../network/cluster-network';
import { parseEndpoint, type Endpoint } from '../network/endpoint';
import { asText } from './env';
import { exceedsValueLimit } from './limits';
import type { ProxyInput } from './types';

/** A name that every Rancher cluster calls: its admission webhook. */
export const WEBHOOK_SERVICE = 'rancher-webhook.cattle-system.svc';

/** Stands for any service, since no list names it or its namespace. */
export const ANY_SERVICE = 'service.namespace.svc';

/** Everything that the cluster connects to, parsed. What cannot be read, such as a half-typed address, is left out. */
export interface Destinations extends ClusterNetwork {
  rancher?: Endpoint;
  nodeRanges: Range[];
  nodeNames: string[];
  registries: (Endpoint & { isPublic: boolean })[];
  vcenter?: Endpoint;
  metadata?: string;
}

function texts(values: unknown): string[] {
  const all = (Array.isArray(values) ? values : [values]).map((value) => asText(value).trim());

  return [...new Set(all.filter((text) => text && !exceedsValueLimit(text)))];
}

function endpoints(values: unknown): Endpoint[] {
  return [...new Map(texts(values).flatMap((text) => parseEndpoint(text) ?? []).map((endpoint) => [endpoint.url, endpoint])).values()];
}

export function destinationsOf(input: ProxyInput): Destinations {
  const nodes = texts(input.nodeAddresses).map((text) => ({ text, range: parseRange(text) }));
  const otherHosts = [...new Set(endpoints(nodes.filter(({ range }) => !range).map(({ text }) => text).filter((text) => !/\/\d+$/.test(text))).map(({ host }) => host))];

  return {
    ...clusterNetwork(input),
    rancher: endpoints(input.serverUrl)[0],
    nodeRanges: [...nodes.map(({ range }) => range), ...otherHosts.map(parseRange)].filter((range) => range !== undefined),
    nodeNames: otherHosts.filter((host) => !parseRange(host)),
    registries: endpoints(input.registries).map((registry) => ({ ...registry, isPublic: isPublicRegistry(registry.host) })),
    vcenter: endpoints(input.vcenter)[0],
    metadata: metadataAddress(input.cloudProvider),
  };
}

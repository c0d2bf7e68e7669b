export interface KubernetesNode {
  metadata: { name: string; labels?: Record<string, string> };
  status?: { addresses?: { type: string; address: string }[] };
}

/** What validation and the review of a change need to know of a cluster's real nodes. */
export interface NodeSummary {
  addresses: string[];
  servers: number;
  agents: number;
  hasWindows: boolean;
}

const SERVER_LABELS = ['control-plane', 'master', 'etcd'].map((role) => `node-role.kubernetes.io/${ role }`);

export const NO_NODES: NodeSummary = { addresses: [], servers: 0, agents: 0, hasWindows: false };

/** The API server calls a node by its address, and by name only when it has none. */
function addressesOf({ metadata, status }: KubernetesNode): string[] {
  const internal = (status?.addresses ?? []).filter(({ type }) => type === 'InternalIP').map(({ address }) => address);

  return internal.length ? internal : [metadata.name];
}

export function addNodes(summary: NodeSummary, nodes: KubernetesNode[]): NodeSummary {
  const servers = nodes.filter(({ metadata }) => SERVER_LABELS.some((label) => metadata.labels?.[label] !== undefined)).length;

  return {
    addresses: [...summary.addresses, ...nodes.flatMap(addressesOf)],
    servers: summary.servers + servers,
    agents: summary.agents + nodes.length - servers,
    hasWindows: summary.hasWindows || nodes.some(({ metadata }) => metadata.labels?.['kubernetes.io/os'] === 'windows'),
  };
}

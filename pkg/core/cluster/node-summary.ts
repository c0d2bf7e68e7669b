export interface KubernetesNode {
  metadata: { name: string; labels?: Record<string, string | undefined> };
  status?: { addresses?: { type: string; address: string }[]; nodeInfo?: { operatingSystem?: string } };
}

/** What validation and the review of a change need to know of a cluster's real nodes. */
export interface NodeSummary {
  addresses: string[];
  servers: number;
  agents: number;
  hasWindows: boolean;
}

export const NO_NODES: NodeSummary = { addresses: [], servers: 0, agents: 0, hasWindows: false };

const SERVER_LABELS = ['control-plane', 'master', 'etcd'].map((role) => `node-role.kubernetes.io/${ role }`);
const OS_LABELS = ['kubernetes.io/os', 'cattle.io/os'];

/** The labels that a trimmed copy of a node must keep. */
export const NODE_LABELS = [...SERVER_LABELS, ...OS_LABELS];

export function isWindows({ metadata, status }: KubernetesNode): boolean {
  return status?.nodeInfo?.operatingSystem === 'windows' || OS_LABELS.some((label) => metadata.labels?.[label] === 'windows');
}

export function isServer({ metadata }: KubernetesNode): boolean {
  return SERVER_LABELS.some((label) => metadata.labels?.[label] !== undefined);
}

/** The API server calls a node by its internal address, then its external one, and by name only when it has neither. */
function addressesOf({ metadata, status }: KubernetesNode): string[] {
  const ofType = (wanted: string): string[] => (status?.addresses ?? []).filter(({ type }) => type === wanted).map(({ address }) => address);

  return [ofType('InternalIP'), ofType('ExternalIP')].find(({ length }) => length > 0) ?? [metadata.name];
}

/** The result does not depend on the order of the nodes, so every view gives the same findings. */
export function summarizeNodes(nodes: KubernetesNode[], earlier: NodeSummary = NO_NODES): NodeSummary {
  const servers = nodes.filter(isServer).length;

  return {
    addresses: [...new Set([...earlier.addresses, ...nodes.flatMap(addressesOf)])].sort(),
    servers: earlier.servers + servers,
    agents: earlier.agents + nodes.length - servers,
    hasWindows: earlier.hasWindows || nodes.some(isWindows),
  };
}

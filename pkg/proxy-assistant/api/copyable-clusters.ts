import { variableHolder } from '~/pkg/core/cluster/context-from-cluster';
import { inputFromCluster } from '~/pkg/core/config/from-cluster';
import type { ProxyInput } from '~/pkg/core/config/types';
import { listSteve } from './steve';

export interface ListedCluster { id: string; name: string; input: ProxyInput }

interface Cluster { metadata: { name: string }; spec?: { displayName?: string }; status?: { clusterName?: string } }

export async function readClusters(signal: AbortSignal): Promise<ListedCluster[]> {
  const [provisioning = [], management = []] = await Promise.all(['provisioning', 'management'].map((group) => listSteve<Cluster>(`${ group }.cattle.io.cluster`, undefined, signal)));
  const byId = new Map(provisioning.map((cluster) => [cluster.status?.clusterName, cluster]));

  return management.map((cluster) => ({
    id: cluster.metadata.name,
    name: cluster.spec?.displayName ?? '',
    input: inputFromCluster(variableHolder(byId.get(cluster.metadata.name) ?? {}, cluster) ?? cluster),
  }));
}

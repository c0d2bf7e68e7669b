import { identifyCluster, type ClusterKind } from '../../cluster/cluster-identity';
import { asText, at, fields } from '../../model/narrow';

export interface ListedCluster {
  /** The management cluster's name, or else the provisioning cluster's `namespace/name`. */
  id: string;
  name: string;
  kind: ClusterKind;
  /** The provisioning cluster, whose page has the status tab. */
  page?: { namespace: string; name: string };
  /** The object whose `spec.agentEnvVars` is the truth. Absent when it was not in the lists. */
  holder?: object;
}

/** Drops the bulk of a listed Cluster: its conditions, capacity and applied copies of the spec. */
export function slimCluster(cluster: object, apiVersion: string): object {
  const { name, namespace, annotations } = fields(at(cluster, 'metadata'));
  const { clusterName, version, provider, driver, windowsWorkerCount } = fields(at(cluster, 'status'));

  return { apiVersion, metadata: { name, namespace, annotations }, spec: at(cluster, 'spec'), status: { clusterName, version, provider, driver, windowsWorkerCount } };
}

function listed(cluster: object, managementCluster?: object): ListedCluster {
  const { id, name, namespace, displayName, kind, holder, provisioning } = identifyCluster(cluster, managementCluster);

  return { id: id || `${ namespace }/${ name }`, name: displayName, kind, page: provisioning && { namespace, name }, holder };
}

/** Rancher keeps two objects for each cluster. This pairs them, and keeps a cluster that has only one. */
export function joinClusterLists(provisioning: object[], management: object[]): ListedCluster[] {
  const unpaired = new Map(management.map((cluster) => [asText(at(cluster, 'metadata', 'name')), cluster]));

  const paired = provisioning.map((cluster) => {
    const id = asText(at(cluster, 'status', 'clusterName'));
    const managementCluster = unpaired.get(id);

    unpaired.delete(id);

    return listed(cluster, managementCluster);
  });

  return [...paired, ...[...unpaired.values()].map((cluster) => listed(cluster))];
}

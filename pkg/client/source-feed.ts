import type { ClusterIdentity } from '~/pkg/core/cluster';
import { LABELS, slimObject, type Source } from '~/pkg/core/status/assess';
import type { Connection } from './connection';
import { kubernetesFeed, steveFeed, type Feed } from './feeds';
import type { ApiObject } from './reply';

export type ClusterName = Pick<ClusterIdentity, 'id' | 'name'>;

/** Where one source of a cluster's status is read from. */
export function sourceFeed(connection: Connection, source: Source, cluster: ClusterName): Feed {
  const { side, steveType, namespace, path, labelSelector, fieldSelector } = source;

  return steveType
    ? steveFeed(connection, { type: steveType, namespace, filter: `spec.clusterName=${ cluster.name }` })
    : kubernetesFeed(connection, { clusterId: side === 'local' ? 'local' : cluster.id, path, labelSelector, fieldSelector });
}

/** What the assessment needs of a listed object. Nothing for another cluster's Machine, which Steve may send too. */
export function keptPart(object: ApiObject, { apiVersion, kind, steveType }: Source, cluster: ClusterName): object | undefined {
  const owner = steveType && object.metadata.labels?.[LABELS.capiCluster];

  return owner && owner !== cluster.name ? undefined : slimObject({ apiVersion, kind, ...object });
}

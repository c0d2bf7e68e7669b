import { randomBytes } from 'node:crypto';
import { type Rancher, USER_ID } from '../rancher/rancher';
import { idOf, MANAGEMENT_API, PROVISIONING_CLUSTER, TOKEN } from '../store/kinds';
import type { Condition, EnvVar, KubeObject } from '../store/types';
import { registrationCommands } from './registration-commands';

/** Stores a provisioning cluster, and does what Rancher's controllers do next. */
export function provision(rancher: Rancher, cluster: KubeObject, newId: string = `c-m-${ randomBytes(4).toString('hex') }`): KubeObject {
  const id = String(rancher.local.get(PROVISIONING_CLUSTER, idOf(cluster))?.status?.clusterName ?? newId);
  const env = (cluster.spec?.agentEnvVars ?? []) as EnvVar[];
  const version = String(cluster.spec?.kubernetesVersion);
  const conditions: Condition[] = [{ type: 'Ready', status: 'True' }];
  const token = String(rancher.local.get(TOKEN, `${ id }/default-token`)?.status?.token ?? randomBytes(27).toString('hex'));

  rancher.local.put({
    apiVersion: MANAGEMENT_API,
    kind: 'Cluster',
    metadata: { name: id, relationships: [id === 'local' ? { toType: PROVISIONING_CLUSTER, toId: idOf(cluster) } : { fromType: PROVISIONING_CLUSTER, fromId: idOf(cluster) }] },
    spec: { displayName: cluster.metadata.name, internal: id === 'local', fleetWorkspaceName: cluster.metadata.namespace, agentEnvVars: env },
    status: { driver: 'imported', provider: /rke2/.test(version) ? 'rke2' : 'k3s', conditions, info: { machineProvider: id === 'local' ? 'local' : 'custom', kubernetesVersion: version } },
  });
  rancher.local.put({
    apiVersion: MANAGEMENT_API,
    kind: 'ClusterRegistrationToken',
    metadata: { name: 'default-token', namespace: id },
    spec: { clusterName: id },
    status: { token, ...registrationCommands({ serverUrl: rancher.setting('server-url'), cacerts: rancher.setting('cacerts'), env, token, clusterId: id }) },
  });
  const annotations = { 'field.cattle.io/creatorId': USER_ID, ...cluster.metadata.annotations };

  return rancher.local.put({ ...cluster, metadata: { ...cluster.metadata, annotations }, status: { clusterName: id, conditions } });
}

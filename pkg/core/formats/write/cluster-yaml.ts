import type { ClusterContext } from '../../model/cluster-context';
import type { EnvVar } from '../../model/types';
import { nodeConfig } from './node-config';
import { envList, yamlText } from '../../text/yaml-text';

/** Whether the cluster's values live on its management cluster. */
export function isRegistered({ kind, input }: ClusterContext): boolean {
  return kind ? kind === 'registered' : Boolean(input.imported);
}

export function clusterYaml(env: EnvVar[], context: ClusterContext): string {
  const { name, namespace, input } = context;
  const agentEnvVars = envList(env);
  const machineGlobalConfig = nodeConfig(input);

  if (isRegistered(context)) {
    return yamlText({ apiVersion: 'management.cattle.io/v3', kind: 'Cluster', spec: { displayName: name || undefined, agentEnvVars } });
  }

  return yamlText({
    apiVersion: 'provisioning.cattle.io/v1',
    kind: 'Cluster',
    metadata: { name: name || 'my-cluster', namespace: namespace || 'fleet-default' },
    spec: { kubernetesVersion: input.kubernetesVersion, agentEnvVars, rkeConfig: machineGlobalConfig && { machineGlobalConfig } },
  });
}

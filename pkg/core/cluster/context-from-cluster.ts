import type { ClusterContext } from '../model/cluster-context';
import { asText } from '../model/narrow';
import { inputFromCluster, systemRegistryOf } from './from-cluster';
import { caChecksum } from './ca-checksum';
import { registryBundlesOf } from './trusted-ca';

export interface Settings {
  serverUrl?: string;
  rancherVersion?: string;
  caCerts?: string;
  agentTlsMode?: string;
  systemDefaultRegistry?: string;
}

interface Cluster {
  metadata?: { name?: string; namespace?: string };
  spec?: {
    displayName?: string;
    rkeConfig?: { machinePools?: { machineConfigRef?: { kind?: string } }[]; dataDirectories?: { systemAgent?: string; k8sDistro?: string } };
  };
}

/** The object whose `spec.agentEnvVars` count: the provisioning cluster if Rancher builds it, else the management cluster. */
export function variableHolder(cluster: Cluster, managementCluster?: object): object | undefined {
  return cluster.spec?.rkeConfig ? cluster : managementCluster;
}

function kindOf({ metadata, spec }: Cluster, nodeDriver?: string): ClusterContext['kind'] {
  if (spec?.rkeConfig) {
    return nodeDriver ? 'node-driver' : 'custom';
  }

  return metadata?.name === 'local' ? 'local' : 'registered';
}

/** `holder` is the cluster's `variableHolder`. */
export function contextFromCluster(holder: Cluster, settings: Settings): ClusterContext {
  const { metadata, spec } = holder;
  const input = inputFromCluster(holder);
  const nodeDriver = asText(spec?.rkeConfig?.machinePools?.[0]?.machineConfigRef?.kind).replace(/Config$/, '').toLowerCase() || undefined;
  const systemRegistry = systemRegistryOf(holder) ?? settings.systemDefaultRegistry;
  const registries = [...new Set([systemRegistry, ...input.registries ?? []])].filter((registry): registry is string => Boolean(registry));

  return {
    input: { ...input, registries, serverUrl: settings.serverUrl, rancherVersion: settings.rancherVersion },
    name: spec?.displayName ?? metadata?.name,
    namespace: metadata?.namespace,
    kind: kindOf(holder, nodeDriver),
    nodeDriver,
    caChecksum: caChecksum(settings.caCerts),
    agentTlsMode: settings.agentTlsMode,
    systemRegistry,
    globalRegistry: settings.systemDefaultRegistry,
    registryBundles: registryBundlesOf(holder),
    agentDataDirectory: spec?.rkeConfig?.dataDirectories?.systemAgent || undefined,
    dataDirectory: asText(spec?.rkeConfig?.dataDirectories?.k8sDistro) || undefined,
  };
}

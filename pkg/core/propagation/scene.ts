import { inputFromCluster } from '../config/from-cluster';
import { identifyCluster, type ClusterIdentity } from './cluster-identity';
import { type Steps } from './collections';
import { readDelivery, type Delivery } from './delivery';
import { allOf, findObject, takeInventories, type Inventory } from './inventory';
import { createMasker } from './masker';
import { at, fields, items, text } from './narrow';
import { LABELS, type SlimObject } from './objects';
import { slimEnv } from './slim-containers';
import type { Health, PropagationInput, Side } from './types';
import { proxyValues } from './values/resolve-env';
import { serverAdditions } from './values/server-additions';
import type { Truth } from './values/truth';

/** Everything that judging any one row may need. */
export interface Scene extends Record<Side, Inventory> {
  cluster: ClusterIdentity;
  /** The cluster's agent variables, as typed. */
  spec: Truth;
  /** The same, as they look after passing through a node. */
  specOnNode: Truth;
  delivery: Delivery;
  /** This cluster's only. */
  machines: SlimObject[];
  serverUrl?: string;
  /** Where system images should come from. Empty: no registry is set. */
  registry?: string;
  mask: (message: string) => string;
  /** Likely causes of an error message. */
  explain: (message: string) => Health['causes'];
}

export function specTruth(holder: object | undefined, label: string): Truth {
  if (holder) {
    return { label, wanted: [proxyValues(slimEnv(at(holder, 'spec', 'agentEnvVars')))] };
  }

  return {
    label,
    wanted: [],
    instead: {
      state: 'unknown',
      code: 'wanted-unknown',
      reason: 'The wanted values are on the management cluster, which was not read.',
      nextStep: 'Include the cluster\'s management.cattle.io Cluster object.',
    },
  };
}

function ownMachines({ kind, name, namespace }: ClusterIdentity, local: Inventory): SlimObject[] {
  return allOf(local, 'Machine').filter(({ metadata, spec }) => kind === 'provisioned'
    && (metadata.labels[LABELS.capiCluster] || spec.clusterName || metadata.labels[LABELS.rkeCluster]) === name
    && (!namespace || (metadata.namespace ?? namespace) === namespace));
}

/** The entries of the cluster's RKE2 or K3s configuration, global first. */
export function machineConfigs({ provisioning }: ClusterIdentity, forAllMachines: boolean = false): Record<string, unknown>[] {
  const rkeConfig = fields(at(provisioning, 'spec', 'rkeConfig'));
  const selectors = items(rkeConfig.machineSelectorConfig).map(fields).filter((selector) => !forAllMachines || !selector.machineLabelSelector);

  return [rkeConfig.machineGlobalConfig, ...selectors.map(({ config }) => config)].map(fields);
}

function ownRegistry(cluster: ClusterIdentity): string | undefined {
  const imported = at(cluster.management, 'spec', 'importedConfig', 'privateRegistryURL');

  return [...machineConfigs(cluster, true).map((config) => config['system-default-registry']), imported].map(text).find(Boolean);
}

export function* setScene(input: PropagationInput): Steps<Scene> {
  const cluster = identifyCluster(input.cluster, input.managementCluster);
  const { downstream, local } = yield* takeInventories(input, cluster);
  const spec = specTruth(cluster.holder, 'the cluster\'s agent variables');
  const serverUrl = input.serverUrl ?? findObject(local, 'Setting', 'server-url')?.value;
  const registry = ownRegistry(cluster) ?? input.systemDefaultRegistry ?? findObject(local, 'Setting', 'system-default-registry')?.value;
  const proxyInput = { ...inputFromCluster(cluster.holder ?? {}), serverUrl };
  const mask = createMasker(cluster, [downstream, local]);

  return {
    cluster,
    downstream,
    local,
    spec,
    specOnNode: { ...spec, viaNode: true, additions: serverAdditions(proxyInput) },
    delivery: readDelivery(cluster, spec),
    machines: ownMachines(cluster, local),
    serverUrl,
    registry,
    mask,
    explain: () => [],
  };
}

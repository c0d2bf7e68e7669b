import { contextFromCluster } from '../../cluster/context-from-cluster';
import type { ClusterContext } from '../../model/cluster-context';
import { explainError } from '../../diagnose/explainer/explain-error';
import { identifyCluster, type ClusterIdentity } from '../../cluster/cluster-identity';
import { memoize, type Steps } from '../../model/collections';
import { readDelivery, type Delivery } from './delivery';
import { allOf, takeInventories, type Inventory } from './inventory';
import { createMasker } from './masker';
import { conditionOf, LABELS, type SlimObject } from './objects';
import { settingsOf } from './settings';
import type { Health, PropagationInput, Side } from './types';
import { serverAdditions } from '../../cluster/server-additions';
import { specTruth } from './values/spec-truth';
import type { Truth } from './values/truth';
import { serverEnvOf } from './workloads/rancher-server';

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
  /** In milliseconds. Absent when nothing tells the time. */
  now?: number;
  serverUrl?: string;
  /** Where system images should come from. Empty: no registry is set. */
  registry?: string;
  mask: (message: string) => string;
  /** Likely causes of an error message. */
  explain: (message: string) => Health['causes'];
}

function isOwnMachine({ metadata: { labels, namespace }, spec }: SlimObject, cluster: ClusterIdentity): boolean {
  const owner = labels[LABELS.capiCluster] || spec.clusterName || labels[LABELS.rkeCluster];

  return cluster.kind === 'provisioned' && (!owner || owner === cluster.name) && (!namespace || !cluster.namespace || namespace === cluster.namespace);
}

function latestHeartbeat(inventory: Inventory): number | undefined {
  const times = allOf(inventory, 'Node').map((node) => conditionOf(node, 'Ready')?.lastUpdateTime ?? '');

  return Date.parse(times.reduce((a, b) => (a > b ? a : b), '')) || undefined;
}

function likelyCauses(message: string, context: ClusterContext): Health['causes'] {
  return explainError(message, context)
    .flatMap(({ causes }) => causes)
    .filter(({ likelihood }) => likelihood !== 'unlikely')
    .map(({ cause, nextStep, check }) => ({ cause, nextStep, check }));
}

export function* setScene(input: PropagationInput): Steps<Scene> {
  const cluster = identifyCluster(input.cluster, input.managementCluster);
  const { downstream, local } = yield* takeInventories(input, cluster);
  const spec = specTruth(cluster.holder, 'the cluster\'s agent variables');
  const context = { ...contextFromCluster(cluster.holder ?? {}, settingsOf(input, local)), serverEnv: serverEnvOf(local) };
  const mask = createMasker(cluster, [downstream, local]);

  return {
    cluster,
    downstream,
    local,
    spec,
    specOnNode: { ...spec, viaNode: true, additions: serverAdditions(context.input) },
    delivery: readDelivery(cluster, spec),
    machines: allOf(local, 'Machine').filter((machine) => isOwnMachine(machine, cluster)),
    now: input.now ?? latestHeartbeat(downstream),
    serverUrl: context.input.serverUrl,
    registry: context.systemRegistry,
    mask,
    explain: memoize((message) => likelyCauses(mask(message), context)),
  };
}

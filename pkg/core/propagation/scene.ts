import { contextFromCluster } from '../cluster/context-from-cluster';
import type { ClusterContext } from '../config/cluster-context';
import { explainError } from '../explainer/explain-error';
import { identifyCluster, type ClusterIdentity } from './cluster-identity';
import { memoize, type Steps } from './collections';
import { readDelivery, type Delivery } from './delivery';
import { allOf, takeInventories, type Inventory } from './inventory';
import { createMasker } from './masker';
import { at } from './narrow';
import { LABELS, type SlimObject } from './objects';
import { settingsOf } from './settings';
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
  const context = contextFromCluster(cluster.holder ?? {}, settingsOf(input, local));
  const mask = createMasker(cluster, [downstream, local]);

  return {
    cluster,
    downstream,
    local,
    spec,
    specOnNode: { ...spec, viaNode: true, additions: serverAdditions(context.input) },
    delivery: readDelivery(cluster, spec),
    machines: ownMachines(cluster, local),
    serverUrl: context.input.serverUrl,
    registry: context.systemRegistry,
    mask,
    explain: memoize((message) => likelyCauses(mask(message), context)),
  };
}

import type { ClusterIdentity } from './cluster-identity';
import { append, eachInSteps, type Steps } from './collections';
import { items } from './narrow';
import { LABELS, type SlimObject } from './objects';
import { narrowObject } from './slim';
import type { PropagationInput, Side } from './types';

/** One cluster's objects, arranged for look-up. */
export interface Inventory {
  /** By kind, then by `keyOf`. An object given twice counts once. */
  objects: Map<string, Map<string, SlimObject>>;
  /** By the `keyOf` of the Deployment, StatefulSet or Job. */
  podsByOwner: Map<string, SlimObject[]>;
  staticPodsByNode: Map<string, SlimObject[]>;
}

/** Other API groups have kinds of the same names, such as Longhorn's Node. */
const GROUPS = new Map(Object.entries({
  Node: 'v1',
  Pod: 'v1',
  Deployment: 'apps/',
  StatefulSet: 'apps/',
  Job: 'batch/',
  Plan: 'upgrade.cattle.io/',
  Machine: 'cluster.x-k8s.io/',
  Setting: 'management.cattle.io/',
  Cluster: 'management.cattle.io/',
}));

const STATIC_POD = /^(kube-proxy|kube-apiserver|kube-scheduler|kube-controller-manager|cloud-controller-manager|etcd)-(.+)$/;

export function keyOf(name: string, namespace?: string): string {
  return namespace ? `${ namespace }/${ name }` : name;
}

export function allOf(inventory: Inventory, kind: string): SlimObject[] {
  return [...inventory.objects.get(kind)?.values() ?? []];
}

/** A hand-written object may leave its namespace out. */
export function findObject(inventory: Inventory, kind: string, name: string, namespace?: string): SlimObject | undefined {
  const objects = inventory.objects.get(kind);

  return objects?.get(keyOf(name, namespace)) ?? objects?.get(name);
}

export function isKnownType({ kind, apiVersion }: SlimObject): boolean {
  const group = GROUPS.get(kind);

  return group !== undefined && (!apiVersion || apiVersion.startsWith(group));
}

function staticPodNode({ metadata, spec }: SlimObject): string | undefined {
  if ((metadata.namespace ?? 'kube-system') !== 'kube-system' || metadata.ownerReferences.some(({ kind }) => kind !== 'Node')) {
    return undefined;
  }

  const suffix = STATIC_POD.exec(metadata.name)?.[2];

  // The kubelet names a mirror pod after its node; a DaemonSet's kube-proxy has a random suffix.
  const isMirror = suffix && (!spec.nodeName || suffix === spec.nodeName || metadata.labels[LABELS.component]);

  return isMirror ? spec.nodeName || suffix : undefined;
}

/** A ReplicaSet is named after its Deployment, so the ReplicaSets themselves need not be read. */
function ownerName({ metadata: { ownerReferences: [owner], labels } }: SlimObject): string | undefined {
  if (owner) {
    return owner.kind === 'ReplicaSet' ? owner.name.replace(/-[^-]*$/, '') : owner.name;
  }

  return labels[LABELS.jobName] ?? labels[LABELS.app];
}

function add(inventory: Inventory, object: SlimObject): void {
  const { name, namespace } = object.metadata;

  if (!name || !isKnownType(object)) {
    return;
  }

  const objects = inventory.objects.get(object.kind) ?? new Map<string, SlimObject>();
  const before = objects.size;

  inventory.objects.set(object.kind, objects.set(object.kind === 'Node' ? name : keyOf(name, namespace), object));

  if (object.kind === 'Pod' && objects.size > before) {
    const node = staticPodNode(object);
    const owner = node ? undefined : ownerName(object);

    if (node) {
      append(inventory.staticPodsByNode, node, object);
    } else if (owner) {
      append(inventory.podsByOwner, keyOf(owner, namespace), object);
    }
  }
}

function* takeInventory(objects: unknown[]): Steps<Inventory> {
  const inventory: Inventory = { objects: new Map(), podsByOwner: new Map(), staticPodsByNode: new Map() };

  yield* eachInSteps(objects, (object) => add(inventory, narrowObject(object)));

  return inventory;
}

/** For the local cluster the two sides are one, whichever input holds its objects. */
export function* takeInventories(input: PropagationInput, cluster: ClusterIdentity): Steps<Record<Side, Inventory>> {
  if (cluster.kind === 'local') {
    const both = yield* takeInventory([...items(input.downstream), ...items(input.local)]);

    return { downstream: both, local: both };
  }

  return { downstream: yield* takeInventory(items(input.downstream)), local: yield* takeInventory(items(input.local)) };
}

import { NODE_LABELS } from '../../cluster/node-summary';
import { asText, count, fields, items, type Fields } from '../../model/narrow';
import { kindRow } from './kinds';
import { ANNOTATIONS, LABELS, type SlimMetadata, type SlimObject } from './objects';

const KEPT_LABELS = new Set<string>([...Object.values(LABELS), ...NODE_LABELS]);
const KEPT_ANNOTATIONS = new Set<string>(Object.values(ANNOTATIONS));
const NO_STRINGS = {};
const NO_OWNERS: SlimMetadata['ownerReferences'] = [];

const slimmed = new WeakSet<object>();

function pick(source: unknown, keys: Set<string>): Record<string, string> {
  const all = fields(source);
  let picked: Record<string, string> | undefined;

  for (const key in all) {
    if (keys.has(key) && all[key] !== undefined) {
      (picked ??= {})[key] = asText(all[key]);
    }
  }

  return picked ?? NO_STRINGS;
}

function slimMetadata(metadata: Fields): SlimMetadata {
  const owners = items(metadata.ownerReferences);

  return {
    name: asText(metadata.name),
    namespace: asText(metadata.namespace) || undefined,
    generation: count(metadata.generation),
    resourceVersion: count(metadata.resourceVersion),
    creationTimestamp: asText(metadata.creationTimestamp) || undefined,
    deletionTimestamp: asText(metadata.deletionTimestamp) || undefined,
    labels: pick(metadata.labels, KEPT_LABELS),
    annotations: pick(metadata.annotations, KEPT_ANNOTATIONS),
    ownerReferences: owners.length ? owners.map((owner) => ({ kind: asText(fields(owner).kind), name: asText(fields(owner).name) })) : NO_OWNERS,
  };
}

/** Like `slimObject`, for one-off use: the result is not remembered. */
export function narrowObject(object: unknown): SlimObject {
  const whole = fields(object);

  if (slimmed.has(whole)) {
    return whole as unknown as SlimObject;
  }

  const kind = asText(whole.kind);
  const body = kindRow(kind)?.slim(fields(whole.spec), fields(whole.status), whole);

  return {
    apiVersion: asText(whole.apiVersion),
    kind,
    metadata: slimMetadata(fields(whole.metadata)),
    spec: body?.spec ?? {},
    status: body?.status ?? {},
    value: body?.value,
  };
}

/**
 * A small plain object that assesses as the given one does, for `downstream` and `local`. Set `apiVersion` and `kind` first:
 * the items of a raw list lack them. It may contain proxy passwords. Slim objects share parts, so never change one.
 */
export function slimObject(object: unknown): SlimObject {
  const slim = narrowObject(object);

  slimmed.add(slim);

  return slim;
}

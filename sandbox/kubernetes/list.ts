import { Refusal, type Reply } from '../http/messages';
import type { Kind } from '../store/kinds';
import type { ObjectStore } from '../store/object-store';
import type { KubeObject } from '../store/types';
import type { Selection } from './selection';
import { expiredContinue, status } from './status';

/** All pages of one list come from the state at its first page. */
interface Snapshot {
  revision: number;
  objects: readonly KubeObject[];
}

const KEPT_SNAPSHOTS = 200;

const snapshots = new Map<number, Snapshot>();
let snapshotCount = 0;

/** Stored objects never change, so each is serialised once; otherwise benchmarks would measure the sandbox. */
const serialised = new WeakMap<KubeObject, string>();

/** Items of built-in kinds carry no apiVersion or kind. Custom resources do. */
function serialise(object: KubeObject, { group }: Kind): string {
  const json = serialised.get(object) ?? JSON.stringify(group.includes('.') ? object : { ...object, apiVersion: undefined, kind: undefined });

  serialised.set(object, json);

  return json;
}

function resume(token: string, store: ObjectStore): [id: number, snapshot: Snapshot, offset: number] {
  const [, id, offset] = Buffer.from(token, 'base64url').toString().match(/^(\d+):(\d+)$/) ?? [];
  const snapshot = snapshots.get(Number(id));

  if (!id) {
    throw new Refusal(status(400, 'BadRequest', 'invalid continue token: continue key is not valid'));
  }
  if (!snapshot || snapshot.revision < store.compactedAt) {
    throw new Refusal(expiredContinue());
  }

  return [Number(id), snapshot, Number(offset)];
}

export function listObjects(store: ObjectStore, kind: Kind, selected: Selection, query: URLSearchParams): Reply {
  const token = query.get('continue');
  const [id, snapshot, offset] = token ? resume(token, store) : [++snapshotCount, { revision: store.revision, objects: store.list(kind.type).filter(selected) }, 0];
  const end = offset + (Number(query.get('limit')) > 0 ? Number(query.get('limit')) : Infinity);
  const remaining = snapshot.objects.length - end;
  const isFiltered = query.get('labelSelector') || query.get('fieldSelector');
  const metadata = {
    resourceVersion: String(snapshot.revision),
    ...(remaining > 0 && { continue: Buffer.from(`${ id }:${ end }`).toString('base64url'), ...(!isFiltered && { remainingItemCount: remaining }) }),
  };
  const items = snapshot.objects.slice(offset, end).map((object) => serialise(object, kind));

  if (remaining > 0) {
    snapshots.set(id, snapshot);
    [...snapshots.keys()].slice(0, -KEPT_SNAPSHOTS).forEach((old) => snapshots.delete(old));
  }

  return {
    status: 200,
    headers: { 'content-type': 'application/json' },
    body: `{"kind":"${ kind.kind }List","apiVersion":"${ kind.apiVersion }","metadata":${ JSON.stringify(metadata) },"items":[${ items.join() }]}`,
  };
}

import { idOf, type Kind, kindOf, MANAGEMENT_CLUSTER, PROVISIONING_CLUSTER, SETTING } from '../store/kinds';
import { valueAt } from '../store/selectors';
import type { Fields, KubeObject } from '../store/types';

/** Rancher's own objects are written through Norman; Steve blocks it, even for an administrator. */
export function isBlocked({ type, group }: Kind, method: string): boolean {
  const allowed = (type === SETTING && method !== 'DELETE') || (type === 'management.cattle.io.feature' && method === 'PUT');

  return group === 'management.cattle.io' && !allowed;
}

/** The summary that the dashboard shows as a badge. */
function state({ status }: KubeObject): Fields {
  const unsettled = status?.conditions?.find((each) => ['Updated', 'Reconciled', 'Ready'].includes(each.type) && each.status !== 'True' && each.message);
  const error = unsettled?.status === 'False';
  const waiting = { Updated: 'updating', Reconciled: 'reconciling' }[unsettled?.type ?? ''] ?? 'waiting';
  const name = unsettled ? (error ? 'unavailable' : waiting) : String(status?.phase ?? 'active').toLowerCase();

  return { name, error, transitioning: !!unsettled && !error, message: unsettled?.message ?? '' };
}

/** The dashboard finds a management cluster's provisioning cluster through Steve's relationships. */
function withClusterFields(object: KubeObject): KubeObject {
  const owner = valueAt(object, 'status.info.provisioningClusterRef') as Fields | undefined;
  const relationships = owner ? [{ fromType: PROVISIONING_CLUSTER, fromId: `${ owner.namespace }/${ owner.name }`, rel: 'applies' }] : [];
  const connected = !!object.status?.conditions?.some(({ type, status }) => type === 'Connected' && status === 'True');

  return { ...object, metadata: { ...object.metadata, relationships }, status: { ...object.status, connected } };
}

/** An object as Steve sends it. `root` is the API's address, ending in /v1. */
export function toSteve(stored: KubeObject, root: string, writable: boolean): Fields {
  const kind = kindOf(stored);
  const object = kind.type === MANAGEMENT_CLUSTER ? withClusterFields(stored) : stored;
  const id = idOf(object);
  const self = `${ root }/${ kind.type }s/${ id }`;
  const link = (method: string): string => isBlocked(kind, method) ? 'blocked' : self;

  return {
    ...object,
    ...('type' in object && { _type: object.type }),
    id,
    type: kind.type,
    links: { self, view: self, ...(writable && { update: link('PUT'), remove: link('DELETE') }) },
    metadata: { ...object.metadata, state: state(object) },
  };
}

export function collection(resourceType: string, data: unknown[], extra: Fields = {}): Fields {
  return { type: 'collection', resourceType, links: {}, actions: {}, count: data.length || undefined, ...extra, data };
}

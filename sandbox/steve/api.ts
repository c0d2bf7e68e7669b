import { provision } from '../controllers/provision';
import { type ApiRequest, ok, rancherError, type Reply } from '../http/messages';
import type { Rancher } from '../rancher/rancher';
import { type Kind, PROVISIONING_CLUSTER } from '../store/kinds';
import type { KubeObject } from '../store/types';
import { collection, toSteve } from './format';

function schema(root: string, { type, group, version, kind, plural, namespaced }: Kind): object {
  return {
    id: type,
    type: 'schema',
    pluralName: `${ type }s`,
    links: { self: `${ root }/schemas/${ type }`, collection: `${ root }/${ type }s` },
    collectionMethods: ['GET', 'POST'],
    resourceMethods: ['GET', 'PUT', 'DELETE'],
    resourceFields: {},
    attributes: { group, version, kind, resource: plural, namespaced, verbs: ['get', 'list', 'watch', 'create', 'update', 'delete'], columns: [] },
  };
}

export function steveApi(rancher: Rancher, request: ApiRequest): Reply {
  const [, , name, ...rest] = request.path.split('/');
  const id = rest.join('/');
  const root = `${ request.origin }/v1`;
  const store = rancher.local;
  const kinds = [...store.kinds.values()];
  const kind = kinds.find(({ type }) => type === name || `${ type }s` === name);

  if (name === 'schemas') {
    return ok(collection('schema', kinds.map((each) => schema(root, each))));
  }
  if (name === 'counts') {
    return ok(collection('count', [{ id: 'count', type: 'count', counts: Object.fromEntries(kinds.map(({ type }) => [type, { summary: { count: store.list(type).length } }])) }]));
  }
  if (!kind) {
    return { status: 404 };
  }
  const stored = store.get(kind.type, id);

  if (request.method !== 'GET') {
    const body = request.body as KubeObject;
    const metadata = { ...stored?.metadata, ...body.metadata, name: body.metadata?.name ?? stored?.metadata.name ?? `${ body.metadata.generateName }${ store.revision }` };
    const object = { ...body, apiVersion: kind.apiVersion, kind: kind.kind, metadata };

    return { status: stored ? 200 : 201, body: toSteve(kind.type === PROVISIONING_CLUSTER ? provision(rancher, object) : store.put(object), root) };
  }
  if (rest.length > Number(kind.namespaced)) {
    return stored ? ok(toSteve(stored, root)) : rancherError(404, 'NotFound', `${ kind.plural } "${ id }" not found`);
  }
  const objects = store.list(kind.type).filter(({ metadata }) => !id || metadata.namespace === id);

  return ok(collection(kind.type, objects.map((object) => toSteve(object, root)), { revision: String(store.revision) }));
}

import { grantFor } from '../access/roles';
import type { ApiServer, SimulatedCluster } from '../clusters/simulated-cluster';
import { type ApiRequest, ok, type Reply } from '../http/messages';
import { describeKind } from '../store/kinds';
import { listObjects } from './list';
import { parseResourcePath } from './resource-path';
import { selection } from './selection';
import { forbidden, NO_SUCH_GROUP, noSuchResource, objectNotFound, status } from './status';
import { watchObjects } from './watch';

export const isWatch = ({ query }: ApiRequest): boolean => ['true', '1'].includes(query.get('watch') ?? '');

function forwardTo(upstream: ApiServer, { id, rancher }: SimulatedCluster, { url, headers }: ApiRequest): Reply {
  const token = upstream.tokens[rancher.role];

  if (!token) {
    throw new Error(`useApiServer was given no token for the role ${ rancher.role }.`);
  }

  return { status: 200, forward: { upstream, url: url.slice(`/k8s/clusters/${ id }`.length), headers: { ...headers, cookie: undefined, authorization: `Bearer ${ token }` } } };
}

/** The Kubernetes API behind /k8s/clusters/ID. It reads; the extension never writes there. */
export function kubernetesApi(cluster: SimulatedCluster, request: ApiRequest): Reply {
  const resource = parseResourcePath(request.path);

  if (cluster.apiServer) {
    return forwardTo(cluster.apiServer, cluster, request);
  }
  if (request.path.endsWith(`/${ cluster.id }/version`)) {
    return ok({ gitVersion: cluster.kubernetesVersion });
  }
  if (!resource) {
    return noSuchResource();
  }
  if (request.method !== 'GET') {
    return status(405, 'MethodNotAllowed', 'the sandbox\'s Kubernetes API is read-only');
  }
  const { store } = cluster;
  const { group, version, plural, namespace, name } = resource;
  const kindsInGroup = [...store.kinds.values()].filter((each) => each.group === group && each.version === version);
  const kind = kindsInGroup.find((each) => each.plural === plural && (each.namespaced || !namespace));
  // Authorization comes first, so a user without rights cannot tell whether a type is installed.
  const grant = grantFor(cluster, (kind ?? describeKind(`${ group }/${ version }`, plural, true)).type);
  const object = kind && name ? store.get(kind.type, namespace ? `${ namespace }/${ name }` : name) : undefined;

  if (name ? !grant?.sees(object?.metadata ?? { name, namespace }) : !grant?.lists(namespace)) {
    return forbidden(resource, name ? 'get' : (isWatch(request) ? 'watch' : 'list'));
  }
  if (!kind) {
    return kindsInGroup.length ? noSuchResource() : NO_SUCH_GROUP;
  }
  if (name) {
    return object ? ok(object) : objectNotFound(resource);
  }
  const selected = selection(resource, request.query);

  return isWatch(request) ? watchObjects(store, kind.type, selected, request.query) : listObjects(store, kind, selected, request.query);
}

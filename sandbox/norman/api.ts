import { type ApiRequest, ok, rancherError, type Reply } from '../http/messages';
import { type Rancher, USER_ID } from '../rancher/rancher';
import { collection } from '../steve/format';
import { MANAGEMENT_CLUSTER, TOKEN } from '../store/kinds';
import type { Fields } from '../store/types';

const RESOURCES: Record<string, (rancher: Rancher) => Fields[]> = {
  principal: () => [{ id: `local://${ USER_ID }`, me: true, loginName: 'sandbox', name: 'Sandbox user', provider: 'local', principalType: 'user' }],
  user: () => [{ id: USER_ID, me: true, username: 'sandbox', principalIds: [`local://${ USER_ID }`] }],
  cloudCredential: () => [{ id: 'cattle-global-data:cc-demo', name: 'demo', annotations: {}, digitaloceancredentialConfig: {} }],
  cluster: ({ local }) => local.list(MANAGEMENT_CLUSTER).map(({ metadata, spec }) => ({ ...spec, id: metadata.name, name: spec?.displayName })),
  clusterRegistrationToken: ({ local }) => local.list(TOKEN).map(({ metadata, status }) => ({ ...status, id: `${ metadata.namespace }:${ metadata.name }`, name: metadata.name, clusterId: metadata.namespace })),
};

export function normanApi(rancher: Rancher, request: ApiRequest): Reply {
  const [, , name = '', id] = request.path.split('/');
  const link = (type: string): string => `${ request.origin }/v3/${ type.toLowerCase() }s`;
  const types = Object.keys(RESOURCES);
  const type = types.find((each) => `${ each }s`.toLowerCase() === name.toLowerCase());

  if (name === 'schemas' && !id) {
    return ok(collection('schema', types.map((each) => ({ id: each, type: 'schema', links: { collection: link(each) }, collectionMethods: ['GET', 'POST'], resourceMethods: ['GET', 'PUT'], resourceFields: {} }))));
  }
  const all = type && RESOURCES[type]!(rancher).map((each) => ({ ...each, id: each.id, type, links: { self: `${ link(type) }/${ each.id }` } }));
  const found = all && (id ? all.find((each) => each.id === id) : collection(type, all));

  return found ? ok(found) : rancherError(404, 'NotFound', `failed to find ${ request.path }`);
}

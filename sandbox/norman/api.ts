import { type Grant, grantFor } from '../access/roles';
import { type ApiRequest, type Channel, ok, rancherError, type Reply } from '../http/messages';
import { type Rancher, USER_ID } from '../rancher/rancher';
import { collection } from '../steve/format';
import { MANAGEMENT_CLUSTER, TOKEN } from '../store/kinds';
import type { Fields, KubeObject } from '../store/types';
import { toNormanCluster, updateNormanCluster } from './clusters';

interface Resource {
  type: string;
  items: Fields[];
  writes?: boolean;
}

const FIXED: Resource[] = [
  { type: 'principal', items: [{ id: `local://${ USER_ID }`, me: true, loginName: 'sandbox', name: 'Sandbox user', provider: 'local', principalType: 'user' }] },
  { type: 'user', items: [{ id: USER_ID, me: true, username: 'sandbox', principalIds: [`local://${ USER_ID }`] }] },
  { type: 'cloudCredential', items: [{ id: 'cattle-global-data:cc-demo', name: 'demo', annotations: {}, digitaloceancredentialConfig: {} }] },
];

const toNormanToken = ({ metadata: { namespace, name }, status }: KubeObject): Fields => ({ ...status, id: `${ namespace }:${ name }`, name, clusterId: namespace, namespaceId: null });

function resources(rancher: Rancher): Resource[] {
  const stored = (type: string, storeType: string, convert: (object: KubeObject) => Fields): Resource => {
    const grant: Grant | undefined = grantFor(rancher.cluster('local'), storeType);

    return { type, writes: grant?.writes, items: rancher.local.list(storeType).filter(({ metadata }) => grant?.sees(metadata)).map(convert) };
  };

  return [...FIXED, stored('cluster', MANAGEMENT_CLUSTER, toNormanCluster), stored('clusterRegistrationToken', TOKEN, toNormanToken)];
}

/** Norman pushes every change without being asked. The dashboard needs those of clusters and tokens. */
function pushChanges(rancher: Rancher, channel: Channel, present: (resource: Resource, item: Fields) => Fields): void {
  channel.onClose(rancher.local.watch(({ type, change, object }) => {
    const grant = [MANAGEMENT_CLUSTER, TOKEN].includes(type) ? grantFor(rancher.cluster('local'), type) : undefined;

    if (grant?.sees(object.metadata)) {
      const [normanType, item] = type === TOKEN ? ['clusterRegistrationToken', toNormanToken(object)] : ['cluster', toNormanCluster(object)];

      channel.send({ name: change === 'DELETED' ? 'resource.remove' : 'resource.change', data: present({ type: normanType, items: [], writes: grant.writes }, item) });
    }
  }));
}

/** Norman, Rancher's older API, under /v3. */
export function normanApi(rancher: Rancher, { path, method, query, body, origin, upgrade }: ApiRequest): Reply {
  const [, , name = '', id] = path.split('/');
  const link = ({ type }: Resource): string => `${ origin }/v3/${ type.toLowerCase() }s`;
  const present = (resource: Resource, item: Fields): Fields => {
    const self = `${ link(resource) }/${ item.id }`;

    return { ...item, type: resource.type, links: { self, ...(resource.writes && { update: self }) } };
  };

  if (name === 'subscribe' && upgrade) {
    return { status: 101, open: (channel) => pushChanges(rancher, channel, present) };
  }
  if (name === 'schemas' && !id) {
    return ok(collection('schema', resources(rancher).map((each) => ({
      id: each.type,
      type: 'schema',
      links: { collection: link(each) },
      collectionMethods: each.writes ? ['GET', 'POST'] : ['GET'],
      resourceMethods: each.writes ? ['GET', 'PUT'] : ['GET'],
      resourceFields: {},
    }))));
  }
  const resource = resources(rancher).find(({ type }) => [type, `${ type }s`].some((each) => each.toLowerCase() === name.toLowerCase()));
  const item = resource?.items.find((each) => each.id === id);

  if (!resource || (id && !item)) {
    return rancherError(404, 'NotFound', `failed to find ${ path }`);
  }
  if (method === 'GET') {
    const matching = resource.items.filter((each) => ['clusterId', 'name'].every((field) => !query.has(field) || each[field] === query.get(field)));

    return ok(item ? present(resource, item) : collection(resource.type, matching.map((each) => present(resource, each))));
  }
  if (!resource.writes) {
    return rancherError(403, 'PermissionDenied', `can not update ${ resource.type }`);
  }
  if (method !== 'PUT' || resource.type !== 'cluster' || !id) {
    return rancherError(405, 'MethodNotAllowed', `The sandbox does not simulate ${ method } ${ path }.`);
  }

  return ok(present(resource, toNormanCluster(updateNormanCluster(rancher, rancher.local.get(MANAGEMENT_CLUSTER, id)!, body))));
}

import { describe, expect, it } from 'vitest';
import { names, sandboxClient } from './client';

const NODES = '@healthy/api/v1/nodes';
const [SERVER, WORKER_1, WORKER_2] = ['healthy-server-1', 'healthy-worker-1', 'healthy-worker-2'];

describe('lists', () => {
  it('names the kind on built-in lists, and on the items of custom ones', async () => {
    const { get } = await sandboxClient();
    const nodes = (await get(NODES)).json;
    const plans = (await get('@healthy/apis/upgrade.cattle.io/v1/namespaces/cattle-system/plans')).json;

    expect(nodes).toMatchObject({ kind: 'NodeList', apiVersion: 'v1' });
    expect(Object.keys(nodes.items[0])).toEqual(['metadata', 'spec', 'status']);
    expect(plans.items[0]).toMatchObject({ apiVersion: 'upgrade.cattle.io/v1', kind: 'Plan' });
  });

  it.each([
    ['labelSelector=node-role.kubernetes.io/etcd', [SERVER]],
    ['labelSelector=!node-role.kubernetes.io/etcd', [WORKER_1, WORKER_2]],
    ['labelSelector=node-role.kubernetes.io/etcd!=true', [WORKER_1, WORKER_2]],
    [`labelSelector=kubernetes.io/os==linux,kubernetes.io/hostname in (${ SERVER }, ${ WORKER_2 })`, [SERVER, WORKER_2]],
    [`labelSelector=kubernetes.io/hostname notin (${ SERVER },${ WORKER_2 })`, [WORKER_1]],
    ['labelSelector=absent=', []],
    [`fieldSelector=metadata.name!=${ SERVER }`, [WORKER_1, WORKER_2]],
  ])('selects by %s', async (query, expected) => {
    const { get } = await sandboxClient();

    expect(names((await get(`${ NODES }?${ query }`)).json.items)).toEqual(expected);
  });

  it.each([
    [`${ NODES }?labelSelector=a=b=c`, 400, 'BadRequest'],
    [`${ NODES }?labelSelector=a in b`, 400, 'BadRequest'],
    [`${ NODES }?fieldSelector=spec.nodeName=x`, 400, 'BadRequest'],
    [`${ NODES }?continue=nonsense`, 400, 'BadRequest'],
    [`${ NODES }/absent`, 404, 'NotFound'],
    ['@healthy/apis/batch/v1/absent', 404, 'NotFound'],
  ])('answers %s with a Status', async (path, code, reason) => {
    const { get } = await sandboxClient();

    expect(await get(path)).toMatchObject({ status: code, json: { kind: 'Status', status: 'Failure', code, reason } });
  });

  it('has no Plans on an imported cluster', async () => {
    const { get } = await sandboxClient();

    expect(await get('@imported/apis/upgrade.cattle.io/v1/plans')).toMatchObject({ status: 404, text: '404 page not found\n' });
  });

  it('serves later pages from the state at the first, until that is compacted', async () => {
    const { get, sandbox } = await sandboxClient();
    const { store } = sandbox.cluster('healthy');
    const first = (await get(`${ NODES }?limit=2`)).json;
    const next = `${ NODES }?limit=2&continue=${ first.metadata.continue }`;

    store.delete('node', WORKER_2);
    const second = (await get(next)).json;

    expect(names([...first.items, ...second.items])).toEqual([SERVER, WORKER_1, WORKER_2]);
    expect(second.metadata).toEqual({ resourceVersion: first.metadata.resourceVersion });
    store.compact();
    const expired = await get(next);

    expect(expired).toMatchObject({ status: 410, json: { reason: 'Expired' } });
    expect((await get(`${ NODES }?continue=${ expired.json.metadata.continue }`)).json.items).toEqual([]);
  });
});

describe('watches', () => {
  it('replays from a resourceVersion, and reports entering and leaving the selection', async () => {
    const { get, watch, sandbox } = await sandboxClient();
    const label = (value: string) => sandbox.cluster('healthy').store.update('node', SERVER, ({ metadata }) => metadata.labels.zone = value);
    const { resourceVersion } = (await get(NODES)).json.metadata;

    label('a');
    const { messages } = await watch(`${ NODES }?watch=true&labelSelector=zone in (a,b)&resourceVersion=${ resourceVersion }`);

    ['b', 'c', 'd', 'a'].forEach(label);
    await expect.poll(() => messages.map(({ type }) => type)).toEqual(['ADDED', 'MODIFIED', 'DELETED', 'ADDED']);
    expect(messages[0].object.kind).toBe('Node');
  });

  it('starts with what exists when given no resourceVersion', async () => {
    const { watch } = await sandboxClient();
    const { messages } = await watch(`${ NODES }?watch=true`);

    await expect.poll(() => names(messages.map(({ object }) => object))).toEqual([SERVER, WORKER_1, WORKER_2]);
  });

  it('ends with a 410 event when the resourceVersion is too old', async () => {
    const { get, watch, sandbox } = await sandboxClient();
    const { resourceVersion } = (await get(NODES)).json.metadata;

    sandbox.cluster('healthy').store.compact();
    const { messages, closed } = await watch(`${ NODES }?watch=true&resourceVersion=${ resourceVersion }`);

    await closed;
    expect(messages).toMatchObject([{ type: 'ERROR', object: { kind: 'Status', code: 410, reason: 'Expired' } }]);
  });
});

it('passes requests and watches to another API server, with the role\'s token', async () => {
  const { get, watch, sandbox } = await sandboxClient({ role: 'owner' });
  const { sandbox: behind } = await sandboxClient();

  // Any server will do to see what arrives.
  behind.faults.add({ kind: 'reply', path: '/api/v1/nodes', reply: { status: 200, open: (channel) => [channel.send({ from: 'behind' }), channel.close()] } });
  sandbox.cluster('healthy').useApiServer({ url: behind.url, tokens: { owner: 'owner-token' } });
  const { messages, closed } = await watch(`${ NODES }?watch=true`);

  await closed;
  expect([...messages, (await get(`${ NODES }?limit=1`)).json]).toEqual([{ from: 'behind' }, { from: 'behind' }]);
  expect(behind.requests.map(({ url, headers }) => [url, headers.authorization])).toEqual([
    ['/api/v1/nodes?watch=true', 'Bearer owner-token'],
    ['/api/v1/nodes?limit=1', 'Bearer owner-token'],
  ]);
});

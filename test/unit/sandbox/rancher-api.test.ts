import { describe, expect, it } from 'vitest';
import { names, sandboxClient } from './client';

const CLUSTERS = '/v1/provisioning.cattle.io.clusters/fleet-default';
const MANAGEMENT = '/v1/management.cattle.io.clusters';

describe('Steve lists', () => {
  it.each([
    [true, 'filter=spec.displayName=node', []],
    [true, 'filter=spec.displayName~node&sort=-spec.displayName', ['stale-node', 'node-driver']],
    [true, 'filter=spec.displayName IN (k3s,local),spec.displayName="healthy"&filter=spec.internal!=true&sort=spec.displayName', ['healthy', 'k3s']],
    [true, 'sort=-spec.internal,spec.displayName&pagesize=2&page=1', ['local', 'healthy']],
    [true, 'sort=spec.displayName&pagesize=4&page=2', ['node-driver', 'stale-node']],
    [true, 'filter=spec.displayName=k3s&labelSelector=absent', ['k3s']],
    [false, 'filter=spec.displayName=node&sort=spec.displayName', ['node-driver', 'stale-node']],
    [false, 'filter=spec.displayName=\'node\'', []],
    [false, 'labelSelector=absent', []],
  ])('with sqlCache %s, answers %s', async (sqlCache, query, expected) => {
    const { get } = await sandboxClient({ sqlCache });

    expect((await get(`${ MANAGEMENT }?${ query }`)).json.data.map(({ spec }) => spec.displayName)).toEqual(expected);
  });

  it('follows limit and continue only without the SQL cache', async () => {
    const older = await sandboxClient({ rancherVersion: 'v2.11.3' });
    const first = (await older.get(`${ MANAGEMENT }?limit=4`)).json;
    const second = (await older.get(`${ MANAGEMENT }?limit=4&continue=${ first.continue }`)).json;

    expect([first.data.length, second.data.length, second.continue]).toEqual([4, 2, undefined]);

    const { get } = await sandboxClient();
    const page = (await get(`${ MANAGEMENT }?pagesize=4&limit=1`)).json;

    expect([page.count, page.pages, page.continue]).toEqual([6, undefined, '4']);
    expect((await older.get(`${ MANAGEMENT }?pagesize=4`)).json).toMatchObject({ count: 6, pages: 2 });
    expect((await get(`${ MANAGEMENT }?pagesize=4&continue=4`)).json.data).toEqual(page.data);
  });

  it('pushes changes to a watch on one object', async () => {
    const { watch, sandbox } = await sandboxClient();
    const { send, messages } = await watch('/v1/subscribe');

    send({ resourceType: 'absent' });
    send({ resourceType: 'management.cattle.io.setting', id: 'server-url' });
    await expect.poll(() => messages.map(({ name }) => name)).toEqual(['resource.error', 'resource.stop', 'resource.start']);
    sandbox.setSetting('ui-pl', 'other');
    sandbox.setSetting('server-url', 'https://new.example.com');
    await expect.poll(() => messages.slice(3)).toMatchObject([{ name: 'resource.change', data: { id: 'server-url', value: 'https://new.example.com' } }]);
  });
});

describe('writes', () => {
  it('refuses a stale provisioning cluster, a taken name and a body that does not parse', async () => {
    const { get, send } = await sandboxClient();
    const cluster = (await get(`${ CLUSTERS }/healthy`)).json;

    expect((await send('PUT', `${ CLUSTERS }/healthy`, cluster)).status).toBe(200);
    expect((await send('PUT', `${ CLUSTERS }/healthy`, cluster)).json).toMatchObject({ status: 409, code: 'Conflict' });
    expect((await send('POST', CLUSTERS, cluster)).json).toMatchObject({ status: 409, code: 'AlreadyExists' });
    expect((await send('POST', CLUSTERS, '{"a":')).status).toBe(422);
  });

  it.each([['v2.11.3', 201], ['v2.12.0', 400]])('on %s, answers a space in NO_PROXY with %i', async (rancherVersion, status) => {
    const { send } = await sandboxClient({ rancherVersion });
    const yaml = 'metadata: {name: new, namespace: fleet-default}\nspec: {kubernetesVersion: v1.34.1+k3s1, rkeConfig: {}, agentEnvVars: [{name: no_proxy, value: "a, b"}]}';

    expect((await send('POST', CLUSTERS, yaml)).status).toBe(status);
  });

  it('writes a management cluster only through Norman, which overwrites', async () => {
    const { get, send, sandbox } = await sandboxClient();
    const cluster = sandbox.cluster('imported');
    const path = `/v3/clusters/${ cluster.id }`;
    const stale = (await get(path)).json;

    expect((await send('PUT', `${ MANAGEMENT }/${ cluster.id }`, cluster.management())).status).toBe(403);
    cluster.setEnv([{ name: 'HTTP_PROXY', value: 'http://meanwhile:1' }]);
    expect((await send('PUT', path, { agentEnvVars: [] })).json).toMatchObject({ status: 422, code: 'MissingRequired' });
    expect((await send('PUT', path, { ...stale, agentEnvVars: stale.agentEnvVars.slice(0, 1) })).status).toBe(200);
    expect(cluster.env).toEqual([{ name: 'HTTP_PROXY', value: 'http://proxy.example.com:3128' }]);
    expect(cluster.provisioning().spec.agentEnvVars).toBeUndefined();
  });

  it('wants the CSRF cookie repeated in a header', async () => {
    const { get, send, sandbox } = await sandboxClient();
    const path = '/v1/management.cattle.io.settings/server-url';
    const setting = { ...(await get(path)).json, value: 'https://new.example.com' };

    expect((await send('PUT', path, setting, { cookie: 'CSRF=abc' })).json.message).toBe('Invalid CSRF token');
    await send('PUT', path, setting, { cookie: 'CSRF=abc', 'x-api-csrf': 'abc' });
    expect(sandbox.setting('server-url')).toBe('https://new.example.com');
  });

  it('deletes a cluster with its machines and its token', async () => {
    const { send, sandbox } = await sandboxClient({ demoClusters: false });
    const before = names(sandbox.local.all());

    sandbox.addCluster({ name: 'short-lived' });
    await send('DELETE', `${ CLUSTERS }/short-lived`);
    expect(names(sandbox.local.all())).toEqual(before);
  });
});

describe('roles', () => {
  it.each([
    // path, then the status for admin, owner, member and read-only
    ['@healthy/api/v1/nodes', 200, 200, 200, 403],
    ['@healthy/api/v1/namespaces/kube-system/pods', 200, 200, 403, 403],
    ['@healthy/apis/batch/v1/jobs', 200, 200, 403, 403],
    ['@healthy/apis/upgrade.cattle.io/v1/plans', 200, 200, 403, 403],
    ['@local/apis/apps/v1/namespaces/cattle-system/deployments', 200, 403, 403, 403],
    ['@local/apis/provisioning.cattle.io/v1/namespaces/fleet-default/clusters', 200, 403, 403, 403],
    ['@local/apis/provisioning.cattle.io/v1/namespaces/fleet-default/clusters/healthy', 200, 200, 200, 200],
    ['@local/apis/cluster.x-k8s.io/v1beta2/namespaces/fleet-default/machines', 200, 403, 403, 403],
    ['@local/v1/pods', 200, 401, 401, 401],
    ['/v1/cluster.x-k8s.io.machines', 200, 200, 200, 404],
    ['/v1/management.cattle.io.clusterregistrationtokens', 200, 200, 404, 404],
    [`${ MANAGEMENT }/local`, 200, 403, 403, 403],
    ['/v1/management.cattle.io.settings/server-url', 200, 200, 200, 200],
  ])('%s', async (path, ...expected) => {
    const { get, sandbox } = await sandboxClient();
    const statuses = [];

    for (const role of ['admin', 'owner', 'member', 'read-only'] as const) {
      sandbox.role = role;
      statuses.push((await get(path)).status);
    }
    expect(statuses).toEqual(expected);
  });

  it('gives a member partial Steve lists, no token and no write', async () => {
    const { get, send, sandbox } = await sandboxClient({ role: 'member', grantedClusters: ['k3s'] });

    expect(names((await get(CLUSTERS)).json.data)).toEqual(['k3s']);
    expect((await get('/v1/cluster.x-k8s.io.machines')).json.count).toBe(3);
    expect((await get('@k3s/v1/pods')).json.data).toEqual([]);
    expect((await get('/v3/clusterregistrationtokens')).json.data).toEqual([]);
    expect((await send('PUT', `${ CLUSTERS }/k3s`, sandbox.cluster('k3s').provisioning())).status).toBe(403);
  });
});

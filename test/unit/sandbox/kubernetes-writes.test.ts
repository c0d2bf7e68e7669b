import { expect, it } from 'vitest';
import { sandboxClient } from './client';

const MERGE = { 'content-type': 'application/merge-patch+json' };
const MAPS = '@local/api/v1/namespaces/cattle-system/configmaps';

it('creates, patches, replaces and deletes, and refuses stale writes', async () => {
  const { get, send } = await sandboxClient();
  const map = { metadata: { name: 'a' }, data: { one: '1', two: '2' } };

  expect((await send('POST', `${ MAPS }?dryRun=All`, map)).status).toBe(201);
  expect((await get(`${ MAPS }/a`)).status).toBe(404);
  const { json: created } = await send('POST', MAPS, map);

  expect((await send('POST', MAPS, map)).json).toMatchObject({ code: 409, reason: 'AlreadyExists' });
  expect((await send('POST', MAPS.replace('cattle-system', 'absent'), map)).status).toBe(404);
  expect((await send('PATCH', `${ MAPS }/a`, { data: { one: null } })).status).toBe(415);
  expect((await send('PATCH', `${ MAPS }/a`, { data: { one: null, three: '3' } }, MERGE)).json.data).toEqual({ two: '2', three: '3' });
  expect((await send('PUT', `${ MAPS }/a`, created)).json).toMatchObject({ code: 409, reason: 'Conflict' });
  expect((await send('DELETE', `${ MAPS }/a`, { preconditions: { resourceVersion: created.metadata.resourceVersion } })).status).toBe(409);
  expect((await send('DELETE', `${ MAPS }/a`)).status).toBe(200);
  expect((await get(`${ MAPS }/a`)).status).toBe(404);
});

it.each([['admin', true], ['owner', true], ['member', false], ['read-only', false]] as const)('%s may create a Job and patch the cluster: %s', async (role, allowed) => {
  const { sandbox, send } = await sandboxClient({ role });
  const cluster = sandbox.addCluster({ name: 'writable', type: 'custom' });
  const review = { spec: { resourceAttributes: { verb: 'create', group: 'batch', resource: 'jobs', namespace: 'kube-system' } } };
  const agentEnvVars = [{ name: 'TZ', value: 'UTC' }];

  expect((await send('POST', '@writable/apis/authorization.k8s.io/v1/selfsubjectaccessreviews', review)).json.status).toEqual({ allowed });
  expect((await send('POST', '@writable/apis/batch/v1/namespaces/kube-system/jobs', { metadata: { generateName: 'a-' } })).status).toBe(allowed ? 201 : 403);
  await send('PATCH', '@local/apis/provisioning.cattle.io/v1/namespaces/fleet-default/clusters/writable', { spec: { agentEnvVars } }, MERGE);
  expect(cluster.env.some(({ name }) => name === 'TZ')).toBe(allowed);
});

import { expect, it } from 'vitest';
import { createConnection } from '~/pkg/client/connection';
import { saveVariables } from '~/pkg/client/management-cluster';
import { MANAGEMENT_CLUSTER } from '~/sandbox/store/kinds';
import { sandboxClient } from '../sandbox/client';

it('saves the variables of an imported K3s cluster whose version Rancher has not set yet', async () => {
  const { sandbox, get, send } = await sandboxClient({ extension: false });
  const cluster = sandbox.cluster('imported');
  const path = `/v3/clusters/${ cluster.id }`;
  const wanted = [{ name: 'HTTPS_PROXY', value: 'http://new.example.com:3128' }];

  sandbox.local.update(MANAGEMENT_CLUSTER, cluster.id, ({ spec }) => spec.k3sConfig = {});

  expect((await send('PUT', path, (await get(path)).json)).status).toBe(409);
  expect(await saveVariables(cluster.id, cluster.env, wanted, createConnection({ baseUrl: sandbox.url, http: { proxy: false } }))).toEqual({ saved: true });
  expect(cluster.management().spec).toMatchObject({ agentEnvVars: wanted, k3sConfig: {} });
});

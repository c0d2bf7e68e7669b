import { describe, expect, it } from 'vitest';
import { saveVariables } from '~/pkg/client/management-cluster';
import { createCluster, eventually, get, newName, outcome, rancher } from './target';

const proxy = (host: string) => [{ name: 'HTTPS_PROXY', value: `http://${ host }.example.com:3128` }, { name: 'NO_PROXY', value: '.svc' }];

/** Not through a cache. */
const stored = (id: string) => get(`/k8s/clusters/local/apis/management.cattle.io/v3/clusters/${ id }`);

describe.runIf(rancher.mayWrite)('an imported cluster', () => {
  async function imported() {
    const id = await rancher.importCluster(newName(), proxy('old'));

    await eventually(async () => expect((await stored(id)).spec.fleetWorkspaceName).toBe('fleet-default'));

    return id;
  }

  it('takes new variables, or none, and nothing else in it changes', async () => {
    const id = await imported();
    const { name } = await get(`/v3/clusters/${ id }`);

    await rancher.admin.send('PUT', `/v3/clusters/${ id }`, { name, description: 'kept', labels: { site: 'dc1' }, annotations: { owner: 'team' } });
    const before = await stored(id);

    expect(await saveVariables(id, proxy('old'), proxy('new'), rancher.admin)).toEqual({ saved: true });
    const { spec, metadata } = await stored(id);

    expect(spec).toEqual({ ...before.spec, description: 'kept', agentEnvVars: proxy('new') });
    expect(metadata).toMatchObject({ labels: { site: 'dc1' }, annotations: { owner: 'team' } });

    expect(await saveVariables(id, proxy('new'), [], rancher.admin)).toEqual({ saved: true });
    expect((await stored(id)).spec.agentEnvVars ?? []).toEqual([]);
  });

  it('is not overwritten when someone else changed it first', async () => {
    const id = await imported();

    await saveVariables(id, proxy('old'), proxy('theirs'), rancher.admin);
    expect(await saveVariables(id, proxy('old'), proxy('ours'), rancher.admin)).toMatchObject({ saved: false, current: proxy('theirs') });
    expect((await stored(id)).spec.agentEnvVars).toEqual(proxy('theirs'));
  });

  it('cannot be written through Steve', async () => {
    const path = `/v1/management.cattle.io.clusters/${ await imported() }`;

    expect(await outcome(rancher.admin.send('PUT', path, await get(path)))).toBe('forbidden');
  });
});

describe.runIf(rancher.mayWrite)('a custom cluster', () => {
  it('copies its variables to the management cluster, and refuses a stale write as a conflict', async () => {
    const { id, path } = await createCluster(proxy('old'));
    const write = (cluster, host: string) => rancher.admin.send('PUT', path, { ...cluster, spec: { ...cluster.spec, agentEnvVars: proxy(host) } });
    const stale = await get(path);

    await eventually(async () => write(await get(path), 'theirs'));
    expect(await outcome(write(stale, 'ours'))).toBe('conflict');
    await eventually(async () => expect((await stored(id)).spec.agentEnvVars).toEqual(proxy('theirs')));
  });
});

import { describe, expect, it } from 'vitest';
import { caChecksum, registrationCommands } from '~/sandbox/controllers/registration-commands';
import { NO_PROXY, OLD_PROXY, PROXY, proxyEnv } from '~/sandbox/demo/proxy-values';
import { sandboxClient } from './client';

const valueIn = (spec, name: string) => spec.containers[0].env.find((entry) => entry.name === name)?.value;
const isTrue = (object, type: string) => object.status.conditions.find((each) => each.type === type).status === 'True';
const onNodes = ({ store }, name: string) => store.list('pod').filter(({ metadata }) => metadata.labels.component === 'kube-proxy').map(({ spec }) => valueIn(spec, name));

function upgraded({ store }) {
  const { latestHash } = store.get('upgrade.cattle.io.plan', 'cattle-system/system-agent-upgrader').status;

  return store.list('node').map(({ metadata }) => metadata.labels['plan.upgrade.cattle.io/system-agent-upgrader'] === latestHash);
}

describe('registration commands', () => {
  const input = { serverUrl: 'https://r.example.com:8443/sub/', cacerts: '', env: [], token: 'tok', clusterId: 'c-1' };

  it('keeps the spaces around absent variables, and drops the path', () => {
    expect(registrationCommands(input)).toMatchObject({
      nodeCommand: ' curl -fL https://r.example.com:8443/system-agent-install.sh | sudo  sh -s - --server https://r.example.com:8443 --label \'cattle.io/os=linux\' --token tok',
      command: 'kubectl apply -f https://r.example.com:8443/v3/import/tok_c-1.yaml',
    });
  });

  it('pastes values unquoted, and skips empty ones', () => {
    const { nodeCommand, windowsNodeCommand } = registrationCommands({ ...input, env: [{ name: 'A', value: '' }, { name: 'B', value: 'pa$word"' }] });

    expect(nodeCommand).toMatch(/^B="pa\$word"" curl .* sudo B="pa\$word"" sh /);
    expect(windowsNodeCommand).toMatch(/^\$env:B="pa\$word""; curl\.exe /);
  });

  it('hashes the CA with one final newline', () => {
    // echo abc | sha256sum
    const expected = 'edeaaff3f1774ad2888673770c6d64097e391bc362d7d6fb34982ddf0efd18cb';

    expect([caChecksum('abc'), caChecksum('abc\n'), caChecksum('')]).toEqual([expected, expected, '']);
  });

  it('follow an edit of the cluster, and only then a changed setting', async () => {
    const { get, sandbox } = await sandboxClient();
    const cluster = sandbox.cluster('healthy');
    const token = async () => (await get(`/v3/clusterregistrationtokens?clusterId=${ cluster.id }`)).json.data[0];
    const before = await token();

    sandbox.setSetting('cacerts', 'abc');
    expect(await token()).toEqual(before);
    cluster.setEnv([{ name: 'A', value: '1' }]);
    expect((await token()).nodeCommand).toMatch(new RegExp(`^A="1" curl .* --token ${ before.token } --ca-checksum edeaaff3`));
  });
});

describe('rollouts', () => {
  it('brings a new cluster up from nothing', async () => {
    const { get, sandbox } = await sandboxClient();
    const cluster = sandbox.addCluster({ name: 'new', settled: false });

    expect((await get('@new/api/v1/nodes')).status).toBe(503);
    cluster.finishRollout();
    expect(upgraded(cluster)).toEqual([true, true, true]);
    expect(onNodes(cluster, 'NO_PROXY')).toEqual([`${ NO_PROXY },.svc,.cluster.local,10.42.0.0/16,10.43.0.0/16`, NO_PROXY, NO_PROXY]);
    expect(valueIn(cluster.store.get('batch.job', 'kube-system/helm-install-rke2-calico').spec.template.spec, 'HTTPS_PROXY')).toBe(PROXY);
  });

  it('delivers an edit node by node, and reports Updated last', async () => {
    const cluster = (await sandboxClient()).sandbox.cluster('healthy');
    const states = [];

    cluster.setEnv(proxyEnv(OLD_PROXY));
    expect(cluster.provisioning().metadata.generation).toBe(2);
    while (cluster.rollout) {
      cluster.step();
      states.push([onNodes(cluster, 'HTTP_PROXY').filter((value) => value === OLD_PROXY).length, upgraded(cluster).filter(Boolean).length, isTrue(cluster.provisioning(), 'Updated')]);
    }
    expect(states).toEqual([[0, 0, false], [0, 0, false], [1, 3, false], [2, 3, false], [3, 3, true]]);
  });

  it('removes a variable from the agents, but leaves it on the nodes', async () => {
    const cluster = (await sandboxClient()).sandbox.cluster('healthy');

    cluster.setEnv([]);
    cluster.finishRollout();
    expect(cluster.store.list('pod').filter(({ metadata }) => metadata.labels.app?.endsWith('agent')).map(({ spec }) => valueIn(spec, 'HTTP_PROXY'))).toEqual([undefined, undefined]);
    expect(upgraded(cluster)).toEqual([true, true, true]);
    expect(onNodes(cluster, 'HTTP_PROXY')).toEqual([PROXY, PROXY, PROXY]);
  });

  it.each([
    ['v2.14.2', [], [1, 1, 1]],
    ['v2.14.2', proxyEnv(OLD_PROXY), [1, 0, 0]],
    ['v2.15.0', [], [1, 0, 0]],
  ])('on %s restarts every node at once only for an added name: %#', async (rancherVersion, env, restarts) => {
    const cluster = (await sandboxClient({ rancherVersion })).sandbox.addCluster({ name: 'new', env });

    cluster.setEnv(proxyEnv());
    Array.from({ length: 3 }, () => cluster.step());
    expect(cluster.hosts.map(({ serviceStarts }) => serviceStarts - 1)).toEqual(restarts);
  });

  it.each([['v2.12.12', false], ['v2.13.6', false], ['v2.13.7', true], ['v2.14.2', false], ['v2.14.3', true]])('on %s a node driver installs through the proxy: %s', async (rancherVersion, joins) => {
    const { sandbox } = await sandboxClient({ rancherVersion });
    const joined = (type) => sandbox.addCluster({ name: `new-${ type }`, type, env: proxyEnv(), proxyOnly: true }).hosts.every((host) => host.joined);

    expect([joined('node-driver'), joined('custom')]).toEqual([joins, true]);
  });

  it('stores a lower-case name as it is, unless the upper-case one is there', async () => {
    const { sandbox } = await sandboxClient();
    const lower = [{ name: 'http_proxy', value: OLD_PROXY }];

    sandbox.cluster('k3s').setEnv(lower);
    sandbox.cluster('k3s').finishRollout();
    expect(sandbox.cluster('k3s').hosts[0].agentEnv).toEqual(proxyEnv());
    expect(sandbox.addCluster({ name: 'new', env: lower }).hosts[0].agentEnv).toEqual(lower);
  });

  it('moves by itself when given an interval', async () => {
    const cluster = (await sandboxClient({ rolloutIntervalMs: 5 })).sandbox.cluster('stale-node');

    expect(onNodes(cluster, 'HTTP_PROXY')).toEqual([PROXY, PROXY, OLD_PROXY]);
    cluster.setEnv(proxyEnv('http://third:1'));
    await expect.poll(() => new Set(onNodes(cluster, 'HTTP_PROXY')), { timeout: 20_000 }).toEqual(new Set(['http://third:1']));
  });

  it('makes as many nodes and Jobs as asked for', async () => {
    const { store } = (await sandboxClient()).sandbox.addCluster({ name: 'big', nodes: 300, jobs: 700 });

    expect(new Set(store.list('node').map(({ status }) => status.addresses[0].address)).size).toBe(300);
    expect(store.list('batch.job')).toHaveLength(700);
  });
});

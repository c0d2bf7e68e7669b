import { describe, expect, test } from 'vitest';
import type { ClusterContext } from '~/pkg/core/model/cluster-context';
import type { ProxyInput } from '~/pkg/core/model/types';
import { explainError } from '~/pkg/core/diagnose/explainer/explain-error';

const PROXY = 'http://proxy.example.com:3128';
const NO_PROXY = 'localhost,127.0.0.0/8,10.0.0.0/8,.svc,.cluster.local';

function cluster(input: Partial<ProxyInput> = {}, facts: Partial<ClusterContext> = {}): ClusterContext {
  const env = { HTTP_PROXY: PROXY, HTTPS_PROXY: PROXY, NO_PROXY, ...input.env };

  return { input: { serverUrl: 'https://rancher.example.com', rancherVersion: 'v2.12.1', kubernetesVersion: 'v1.32.4+rke2r1', ...input, env }, ...facts };
}

const serverProxy = { serverEnv: [{ name: 'HTTP_PROXY', value: PROXY }] };
const firstCause = (text: string, context?: ClusterContext) => explainError(text, context)[0]?.causes[0];

const UNKNOWN_AUTHORITY = 'level=fatal msg="error while connecting to Kubernetes cluster: Get \\"https://rancher.example.com/version\\": x509: certificate signed by unknown authority"';
const CRASH_LOOP = 'cattle-cluster-agent-7d9f-x2x   0/1   CrashLoopBackOff   7   14m';
const GIT_TIMEOUT = 'Get "https://github.com/org/repo/info/refs?service=git-upload-pack": dial tcp 192.0.2.4:443: i/o timeout';
const BAD_HANDSHAKE = 'level=error msg="Failed to dial steve aggregation server: websocket: bad handshake"';

describe('the same message gets another first cause on another cluster', () => {
  test.each([
    [CRASH_LOOP, cluster({ kubernetesVersion: 'v1.24.4+k3s1' }), /release of K3s/],
    [CRASH_LOOP, cluster({ env: { NO_PROXY: 'localhost' } }), /NO_PROXY lacks/],
    [UNKNOWN_AUTHORITY, cluster({ rancherVersion: 'v2.6.8' }), /ships a system agent/],
    [UNKNOWN_AUTHORITY, cluster(), /inspects TLS/],
    [UNKNOWN_AUTHORITY, cluster({ env: { NO_PROXY: `${ NO_PROXY },rancher.example.com` } }), /private CA/],
    [GIT_TIMEOUT, cluster({ rancherVersion: 'v2.8.1' }, serverProxy), /Jobs without the proxy/],
    [GIT_TIMEOUT, cluster({}, { serverEnv: [] }), /the server has none/],
    ['Too many retries waiting for SSH to be available.', cluster({}, serverProxy), /refuses CONNECT to port 22/],
    ['Waiting for SSH to be available...', cluster({ rancherVersion: 'v2.5.6' }), /SSH without the proxy/],
    ['Waiting for SSH to be available...', cluster({}, { serverEnv: [] }), /did not boot/],
    [BAD_HANDSHAKE, cluster({ serverUrl: 'https://rancher.example.com/' }), /ends in a slash/],
    [BAD_HANDSHAKE, cluster(), /drops the WebSocket upgrade/],
    ['proxyconnect tcp: dial tcp: lookup old.example.com on 10.43.0.10:53: no such host', cluster(), /earlier proxy/],
    ['proxyconnect tcp: dial tcp: lookup proxy.example.com on 10.43.0.10:53: no such host', cluster(), /misspelt/],
    ['Get "https://10.43.0.1:443/api": Forbidden', cluster({ env: { NO_PROXY: 'localhost' } }), /missing from NO_PROXY/],
    ['Get "https://10.43.0.1:443/api": Forbidden', cluster(), /another NO_PROXY than the cluster/],
  ])('%s', (text, context, cause) => {
    expect(firstCause(text, context)?.cause).toMatch(cause);
  });
});

describe('field reports', () => {
  test.each([
    ['Post "https://rancher-webhook.cattle-system.svc:443/v1/webhook/mutation?timeout=10s": Service Unavailable', { env: { NO_PROXY: '10.0.0.0/8' } }, /a service of the cluster/],
    ['Get "https://192.168.50.11:10250/containerLogs/a/b/c": Forbidden', {}, /is a node/],
    ['Readiness probe failed: Get "http://10.42.1.7:8080/healthz": context deadline exceeded', { env: { NO_PROXY: '10.43.0.0/16' } }, /pod range/],
    ['Get "https://10.43.0.1:443/apis": x509: certificate is valid for proxy.example.com, not 10.43.0.1', { env: { NO_PROXY: '.corp.example' } }, /service range/],
    ['plugin type="calico" failed (add): Get "https://10.43.0.1:443/apis": x509: certificate is valid for a.example, not 10.43.0.1', { kubernetesVersion: 'v1.32.4+k3s1', env: { CONTAINERD_NO_PROXY: '.corp.example' } }, /service range/],
    ['Post "https://vcenter.corp.example/sdk": read tcp 10.0.0.4:5->10.0.0.9:3128: read: connection reset by peer', { vcenter: 'vcenter.corp.example' }, /vcenter\.corp\.example through the proxy/],
    ['failed to do request: Head "https://registry.corp.example:5000/v2/a/manifests/1": Bad Gateway', { registries: ['registry.corp.example:5000'] }, /through the proxy/],
    ['failed to do request: Head "https://registry-1.docker.io/v2/a/manifests/1": dial tcp 192.0.2.4:443: i/o timeout', { env: { HTTPS_PROXY: '' } }, /sets no HTTPS_PROXY/],
    ['failed to do request: Head "https://registry-1.docker.io/v2/a/manifests/1": dial tcp 192.0.2.4:443: i/o timeout', {}, /dialled it itself/],
    ['proxyconnect tcp: dial tcp: lookup http: no such host', { env: { HTTPS_PROXY: 'http://CORP\\svc:Heron@proxy.example.com:3128' } }, /HTTPS_PROXY/],
    ['Connecting to wss://rancher.example.com//v3/connect', {}, /double slash/],
    ['Malformed NO_PROXY environment variable value format: detected whitespace in value.', { env: { NO_PROXY: 'a, b' } }, /white space/],
    ['[FATAL]  $CATTLE_SERVER was not set', { serverUrl: '' }, /no URL/],
    ['Pod cattle-cleanup-x7: Back-off pulling image "rancher/rancher-agent:v2.8.3"', { rancherVersion: 'v2.8.3' }, /v2\.8\.3 is affected/],
    ['Failed to pull image "a:1": docker.io/library/a:1: not found', {}, /registry's own answer/],
  ])('%s', (text, input, check) => {
    expect(firstCause(text, cluster(input))).toMatchObject({ likelihood: 'likely', check: expect.stringMatching(check) });
  });
});

test.each([
  ['waiting for agent to check in and apply initial plan', ['agent-not-checked-in']],
  ['waiting for plan to be applied', ['plan-pending']],
  ['error applying plan -- check rancher-system-agent.service logs on node for more information', ['plan-failed']],
  ['waiting for probes: calico, kubelet, waiting for cluster agent to connect', ['probes-failing', 'cluster-agent-not-connected']],
  ['rancher-system-agent.service: Main process exited, code=exited, status=2/INVALIDARGUMENT', ['system-agent-exited']],
  ['[ERROR]  000 received while testing Rancher connection.\r\ncurl: (56) CONNECT tunnel failed, response 403\r\n', ['proxy-denied', 'installer-retrying']],
])('reads %j, faults before the states that they cause', (text, ids) => {
  expect(explainError(text).map(({ id }) => id)).toEqual(ids);
});

test.each([
  '',
  'level=info msg="Connecting to proxy" url="wss://rancher.example.com/v3/connect/register"',
  'INFO: https://rancher.example.com/ping is accessible',
  'Error from server (Forbidden): pods is forbidden: User "u" cannot list resource "pods"',
  'took 407 ms, 503 objects',
  'panic: runtime error: index out of range',
])('does not know %j', (text) => {
  expect(explainError(text, cluster())).toEqual([]);
});

test('without a cluster it claims nothing about values', () => {
  expect(explainError('Get "https://a.example": Proxy Authentication Required')[0]?.causes.map(({ likelihood }) => likelihood)).toEqual(Array(5).fill('possible'));
});

test('counts repeats, and keeps hosts apart', () => {
  const log = ['starting', ...['a', 'b', 'a'].map((host) => `Get "https://${ host }.example/x": Forbidden`)].join('\n');

  expect(explainError(log).map(({ line, count }) => ({ line, count }))).toEqual([{ line: 2, count: 2 }, { line: 3, count: 1 }]);
});

test.each([['many lines', '\n'], ['one line', ' ']])('finds the one error at the end of 8 MiB in %s', (_, separator) => {
  const filler = `level=info msg="dial tcp https://a.example/ok proxyconnect lookup"${ separator }`;
  const log = `${ filler.repeat(8 * 1024 * 1024 / filler.length - 1) }curl: (5) Could not resolve proxy: p`;

  expect(explainError(log).map(({ id }) => id)).toEqual(['proxy-unresolved']);
});

test('finds a message wherever it lies in a long line', () => {
  for (let offset = 0; offset < 9000; offset += 37) {
    expect(explainError(`${ 'x '.repeat(offset) }Get "https://a.example": Proxy Authentication Required ${ 'y '.repeat(5000) }`)).toMatchObject([{ id: 'proxy-authentication', count: 1 }]);
  }
});

test.each([
  'curl: (5) Unsupported proxy syntax in \'http://bob:Blue#Heron@proxy:3128\'',
  'curl: (5) Could not resolve proxy: Heron@proxy.example.com',
  'invalid proxy address: parse "http://bob:Heron/x@proxy": invalid port ":Heron" after host',
  'Proxy-Authorization: Basic HeronHeronHeron= Proxy Authentication Required',
  `${ 'x'.repeat(5990) } http://bob:${ 'Heron'.repeat(9) }@proxy:3128 Proxy Authentication Required ${ 'y '.repeat(3000) }`,
  'waiting for probes: the password is OwnHeron',
])('echoes no password: %#', (text) => {
  const explanations = explainError(text, cluster({ env: { HTTPS_PROXY: 'http://me:OwnHeron@proxy.example.com:3128' } }));

  expect(explanations).not.toEqual([]);
  expect(JSON.stringify(explanations)).not.toMatch(/heron/i);
});

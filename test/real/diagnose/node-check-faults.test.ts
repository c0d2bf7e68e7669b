import { describe, expect, test } from 'vitest';
import { BEYOND, GATEWAY, SILENT, UNANSWERING } from './lab/lab';
import { useLab } from './lab/use-lab';
import { cluster, NO_PROXY, nodeCheck, proxyAt } from './lab/node-check';
import { curlFolder } from './lab/programs';
import { PASSWORD, PLAIN_PASSWORD, PORTS, USER } from './lab/server-configs';

const lab = useLab();
const squid = proxyAt(PORTS.squid);
const tinyproxy = proxyAt(PORTS.tinyproxy);
const rancherAt = (name: string) => ({ serverUrl: `https://${ name }` });
const direct = (host: string) => ({ ...rancherAt(host), env: { NO_PROXY: `${ NO_PROXY },${ host.replace(/:.*/, '') }` } });

const HEALTHY = [
  ['Squid', squid, {}],
  ['Squid with a password', proxyAt(PORTS.basic, `${ USER }:${ encodeURIComponent(PASSWORD) }@`), {}],
  ['tinyproxy', tinyproxy, {}],
  ['tinyproxy with a password', proxyAt(PORTS.tinyproxyBasic, `${ USER }:${ PLAIN_PASSWORD }@`), {}],
  ['a proxy given without a scheme', `${ GATEWAY }:${ PORTS.squid }`, {}],
  ['a Rancher that is reached direct', squid, direct('internal.lab.test')],
  ['a server that accepts the upgrade', squid, rancherAt('open-socket.lab.test')],
] as const;

const FAULTS = [
  ['the proxy\'s name does not resolve', 'http://typo.lab.test:3128', {}, 'rancher proxy-unresolved'],
  ['the proxy refuses the connection', proxyAt(PORTS.closed), {}, 'rancher proxy-refused'],
  ['the proxy\'s address is silent', `http://${ SILENT }:3128`, {}, 'rancher proxy-timeout'],
  ['the proxy takes the connection and never answers', proxyAt(PORTS.stuck), {}, 'rancher proxy-silent'],
  ['there is no route to the proxy', `http://${ BEYOND }:3128`, {}, 'rancher proxy-unreachable'],
  ['Squid gets no credentials', proxyAt(PORTS.basic), {}, 'rancher proxy-auth-missing'],
  ['Squid gets a wrong password', proxyAt(PORTS.basic, `${ USER }:Mistaken9@`), {}, 'rancher proxy-auth-rejected'],
  ['tinyproxy gets no credentials', proxyAt(PORTS.tinyproxyBasic), {}, 'rancher proxy-auth-missing'],
  ['tinyproxy gets a wrong password', proxyAt(PORTS.tinyproxyBasic, `${ USER }:Mistaken9@`), {}, 'rancher proxy-auth-rejected'],
  ['Squid wants NTLM', proxyAt(PORTS.ntlm, `${ USER }:${ PLAIN_PASSWORD }@`), {}, 'rancher proxy-auth-scheme'],
  ['Squid denies the host', squid, rancherAt('denied.lab.test'), 'rancher connect-denied'],
  ['Squid denies the port', squid, rancherAt('rancher.lab.test:8443'), 'rancher connect-denied'],
  ['tinyproxy denies the port', tinyproxy, rancherAt('rancher.lab.test:8443'), 'rancher connect-denied'],
  ['Squid cannot resolve Rancher', squid, rancherAt('unknown.lab.test'), 'rancher proxy-cannot-reach'],
  ['tinyproxy cannot resolve Rancher', tinyproxy, rancherAt('unknown.lab.test'), 'rancher proxy-cannot-reach'],
  ['Squid waits for Rancher', squid, rancherAt(UNANSWERING), 'rancher proxy-cannot-reach'],
  ['TLS is spoken to Squid', squid.replace('http', 'https'), {}, 'rancher proxy-not-tls'],
  ['TLS is spoken to tinyproxy', tinyproxy.replace('http', 'https'), {}, 'rancher proxy-not-tls'],
  ['the certificate has expired', squid, rancherAt('expired.lab.test'), 'certificate certificate-expired'],
  ['the certificate is for another name', squid, rancherAt('other-name.lab.test'), 'certificate certificate-wrong-name'],
  ['the certificate has only a common name', squid, rancherAt('common-name.lab.test'), 'certificate certificate-wrong-name'],
  ['nginx blocks the installer\'s /healthz', squid, rancherAt('no-healthz.lab.test'), 'rancher path-blocked'],
  ['nginx blocks the agent\'s /ping', squid, rancherAt('no-ping.lab.test'), 'rancher path-blocked'],
  ['nginx strips the upgrade', squid, rancherAt('stripped.lab.test'), 'websocket websocket-stripped'],
  ['a direct name does not resolve', squid, direct('rancher.lab.test'), 'rancher direct-unresolved'],
  ['a direct address has no route', squid, direct(BEYOND), 'rancher direct-unreachable'],
  ['a direct address is silent', squid, direct(SILENT), 'rancher direct-timeout'],
  ['a direct port is closed', squid, direct(`internal.lab.test:${ PORTS.closed }`), 'rancher direct-refused'],
  ['only HTTP_PROXY is set', squid, { env: { HTTPS_PROXY: '' } }, ['rancher direct-unresolved', 'registry direct-unresolved']],
  ['the server URL ends in a slash', squid, rancherAt('rancher.lab.test/'), 'server-url server-url-path'],
  ['the server URL has a path', squid, rancherAt('rancher.lab.test/dashboard'), 'server-url server-url-path'],
  ['nginx rewrites the path', squid, rancherAt('rewritten.lab.test'), ['rancher not-rancher', 'certificate ca-missing']],
  ['a login page answers', squid, rancherAt('login-page.lab.test'), ['rancher not-rancher', 'certificate ca-missing']],
  ['Rancher is down', squid, rancherAt('down.lab.test'), ['rancher rancher-unavailable', 'certificate ca-missing']],
  ['a registry is denied', squid, { registries: ['denied.lab.test'] }, 'registry connect-denied'],
  ['a plain HTTP registry is denied', squid, { registries: ['http://denied.lab.test:5000'] }, 'registry connect-denied'],
  ['a registry is unknown to the proxy', squid, { registries: ['unknown.lab.test'] }, 'registry proxy-cannot-reach'],
  ['a page answers for a registry', squid, { registries: ['login-page.lab.test'] }, 'registry registry-blocked'],
] as const;

// The curl of RHEL 8, Debian's own, and the newest.
describe.each(['7.61.1', 'Debian', '8.23.0'])('with curl %s', (version) => {
  const options = () => (version === 'Debian' ? {} : { env: { PATH: `${ curlFolder(version) }:/usr/bin:/bin` } });

  test.concurrent.for(HEALTHY)('passes everything through %s', async ([, proxy, input], { expect }) => {
    const { status, stderr, failed, warned, passed } = await nodeCheck(lab, cluster(lab, proxy, input), options());

    expect({ status, stderr, failed, warned }).toEqual({ status: 0, stderr: '', failed: [], warned: [] });
    expect(passed).toEqual(['rancher ok', 'certificate ok', 'ca-checksum ok', 'websocket ok', 'curl-route ok', 'registry ok', 'no-proxy ok', 'env-file no-env-files']);
  });

  test.concurrent.for(FAULTS)('names the cause when %s', async ([, proxy, input, causes], { expect }) => {
    const { status, stderr, failed } = await nodeCheck(lab, cluster(lab, proxy, input), options());

    expect({ status, stderr, failed }).toEqual({ status: 1, stderr: '', failed: [causes].flat() });
  });

  test('names the issuer when Squid inspects TLS', async () => {
    const { failed, checks } = await nodeCheck(lab, cluster(lab, proxyAt(PORTS.inspecting)), options());

    expect(failed).toEqual(['certificate certificate-not-ranchers', 'websocket websocket-stripped']);
    expect(checks.find(({ check }) => check === 'certificate')?.message).toMatch(/Inspection .{0,2}CA.{0,2} \$\(id\) `id`/);
  });

  test('does not pass the WebSocket where nginx marks every request as an upgrade', async () => {
    const { failed, warned } = await nodeCheck(lab, cluster(lab, squid, rancherAt('always-upgrade.lab.test')), options());

    expect({ failed, warned }).toEqual({ failed: [], warned: ['websocket websocket-unconfirmed'] });
  });

  test('does not take tinyproxy\'s 401 for a plain HTTP registry\'s', async () => {
    const input = { registries: ['http://registry.lab.test:5000'], env: { HTTP_PROXY: proxyAt(PORTS.tinyproxyBasic, `${ USER }:Mistaken9@`) } };

    expect((await nodeCheck(lab, cluster(lab, squid, input), options())).failed).toEqual(['registry proxy-auth-rejected']);
  });

  test('finds out how this curl reads a range', async () => {
    const context = cluster(lab, squid, { ...rancherAt(GATEWAY), env: { NO_PROXY: '', no_proxy: NO_PROXY } });
    const { failed, warned } = await nodeCheck(lab, context, options());

    expect({ failed, differs: warned.includes('curl-route route-differs') }).toEqual({ failed: [], differs: version === '7.61.1' });
  });

  test('fails on the installer\'s route when only Go understands the entry', async () => {
    const { failed, warned, passed } = await nodeCheck(lab, cluster(lab, squid, { ...rancherAt('internal.lab.test:8443'), env: { NO_PROXY: `${ NO_PROXY },internal.lab.test:8443` } }), options());

    expect(passed).toContain('rancher ok');
    expect(warned).toContain('curl-route route-differs');
    expect(failed).toEqual(['installer connect-denied']);
  });
});

test('fails on a stuck proxy even when only a registry that may not be needed goes through it', async () => {
  const context = cluster(lab, proxyAt(PORTS.stuck), direct('internal.lab.test'), { systemRegistry: undefined });

  expect((await nodeCheck(lab, context)).failed).toEqual(['registry proxy-silent']);
});

test('says so when HTTP_PROXY names another proxy, which no check used', async () => {
  const { checks } = await nodeCheck(lab, cluster(lab, squid, { env: { HTTP_PROXY: proxyAt(PORTS.closed) } }));

  expect(checks.filter(({ status }) => status !== 'PASS')).toMatchObject([{ status: 'WARN', code: 'not-checked', destination: `proxy.lab.test:${ PORTS.closed }` }]);
});

test('fails when only containerd has a proxy, since the system agent pulls its image without it', async () => {
  const input = { ...rancherAt('internal.lab.test'), kubernetesVersion: 'v1.32.4+k3s1', env: { CONTAINERD_HTTPS_PROXY: squid } };
  const { failed, passed } = await nodeCheck(lab, cluster(lab, '', input));

  expect(passed).toContain('registry ok');
  expect(failed).toEqual(['registry direct-unresolved']);
});

import { beforeAll, describe, test } from 'vitest';
import { explainError } from '~/pkg/core/diagnose/explainer/explain-error';
import { BEYOND, SILENT } from './lab/lab';
import { useLab } from './lab/use-lab';
import { cluster, NO_PROXY, proxyAt } from './lab/node-check';
import { curlFolder, goProgram, program } from './lab/programs';
import { PORTS, USER } from './lab/server-configs';

const lab = useLab();
const squid = proxyAt(PORTS.squid);
const tinyproxy = proxyAt(PORTS.tinyproxy);
const RANCHER = 'https://rancher.lab.test/ping';
const CURL_OPTIONS = ['-qsSo', '/dev/null', '--connect-timeout', '3'];

const CLIENTS = {
  Go: () => [goProgram('client')],
  'curl 7.61.1': () => [`${ curlFolder('7.61.1') }/curl`, ...CURL_OPTIONS],
  'Debian\'s curl': () => [program('curl'), ...CURL_OPTIONS],
  'curl 8.23.0': () => [`${ curlFolder('8.23.0') }/curl`, ...CURL_OPTIONS],
};

/** The cause that must come first is the one that was set up. */
const SET_UPS = [
  { fault: 'a misspelt proxy', proxy: 'http://typo.lab.test:3128', cause: /name is misspelt/ },
  { fault: 'a closed proxy port', proxy: proxyAt(PORTS.closed), cause: /proxy is down|is the proxy/ },
  { fault: 'a silent proxy', proxy: `http://${ SILENT }:3128`, cause: /firewall/ },
  { fault: 'no route to the proxy', proxy: `http://${ BEYOND }:3128`, cause: /firewall/ },
  { fault: 'no credentials for Squid', proxy: proxyAt(PORTS.basic), cause: /none were sent/ },
  { fault: 'no credentials for tinyproxy', proxy: proxyAt(PORTS.tinyproxyBasic), cause: /none were sent/ },
  { fault: 'a wrong password for Squid', proxy: proxyAt(PORTS.basic, `${ USER }:Heron9@`), cause: /password is wrong/ },
  { fault: 'a wrong password for tinyproxy', proxy: proxyAt(PORTS.tinyproxyBasic, `${ USER }:Heron9@`), cause: /password is wrong/ },
  { fault: 'a raw # in the password', proxy: proxyAt(PORTS.basic, `${ USER }:Blue#Heron@`), cause: /malformed/ },
  { fault: 'a host that Squid denies', proxy: squid, url: 'https://denied.lab.test', cause: /rules do not allow/ },
  { fault: 'a port that tinyproxy denies', proxy: tinyproxy, url: 'https://rancher.lab.test:8443', cause: /rules do not allow/ },
  { fault: 'a service name sent to Squid', proxy: squid, list: 'localhost', url: 'https://rancher-webhook.cattle-system.svc', cause: /missing from NO_PROXY/ },
  { fault: 'a service name sent to tinyproxy', proxy: tinyproxy, list: 'localhost', url: 'https://rancher-webhook.cattle-system.svc', cause: /missing from NO_PROXY/ },
  { fault: 'TLS spoken to Squid', proxy: squid.replace('http', 'https'), cause: /speaks plain HTTP/ },
  { fault: 'TLS inspection', proxy: proxyAt(PORTS.inspecting), cause: /inspects TLS/ },
  { fault: 'a private CA', proxy: '', url: 'https://internal.lab.test', trusts: 'public-ca.pem', cause: /private CA/ },
  { fault: 'an expired certificate', proxy: squid, url: 'https://expired.lab.test', cause: /has expired/ },
  { fault: 'a certificate for another name', proxy: squid, url: 'https://other-name.lab.test', cause: /does not list the name/ },
  { fault: 'no proxy where one is needed', proxy: '', cause: /no direct route/ },
  { fault: 'a direct route to a silent address', proxy: squid, list: `${ NO_PROXY },${ SILENT }`, url: `https://${ SILENT }`, cause: /no direct route/ },
];

describe.each(Object.entries(CLIENTS))('the message of %s', (_, command) => {
  let client: string[];

  beforeAll(() => {
    client = command();
  });

  test.concurrent.for(SET_UPS)('on $fault', async ({ proxy, list = NO_PROXY, url = RANCHER, trusts = 'rancher-ca.pem', cause }, { expect }) => {
    const context = cluster(lab, proxy, { serverUrl: url.includes('.svc') ? undefined : new URL(url).origin, rancherVersion: 'v2.12.0', env: { NO_PROXY: list } });
    const env = { HTTPS_PROXY: proxy, NO_PROXY: list, SSL_CERT_FILE: lab.path(trusts), CURL_CA_BUNDLE: lab.path(trusts) };
    const { status, stdout, stderr } = await lab.node.run([...client, url], { env });
    const message = stdout + stderr;
    const explanations = explainError(message, context);

    expect(status).not.toBe(0);
    expect(explanations[0]?.causes[0]?.cause ?? 'not known', message).toMatch(cause);
    expect(JSON.stringify(explanations)).not.toContain('Heron');
  });
});

import fs from 'node:fs';
import { expect, test } from 'vitest';
import { useLab } from './lab/use-lab';
import { cluster, nodeCheck, proxyAt } from './lab/node-check';
import { DOCKER_HUB, PORTS } from './lab/server-configs';

const lab = useLab();
const squid = proxyAt(PORTS.squid);
const inspecting = proxyAt(PORTS.inspecting);
const NOTHING_KNOWN = { caChecksum: undefined, agentTlsMode: undefined };
const PUBLIC = { serverUrl: 'https://public.lab.test' };

function trustingInspection() {
  return { env: { CURL_CA_BUNDLE: lab.write('both.pem', ['public-ca.pem', 'inspection-ca.pem'].map((name) => fs.readFileSync(lab.path(name), 'utf8')).join('')) } };
}

test('without a checksum it verifies against /cacerts and says what it did not compare', async () => {
  const { failed, warned, passed, stdout } = await nodeCheck(lab, cluster(lab, squid, {}, NOTHING_KNOWN));

  expect({ failed, warned }).toEqual({ failed: [], warned: ['ca-checksum not-checked'] });
  expect(passed).toContain('certificate ok');
  expect(stdout).toContain(lab.caChecksum);
});

test('without a checksum it still sees inspection', async () => {
  expect((await nodeCheck(lab, cluster(lab, inspecting, {}, NOTHING_KNOWN))).failed).toContain('certificate certificate-not-ranchers');
});

test('a CA that differs from the checksum fails, and the certificate does not pass', async () => {
  const { failed, passed } = await nodeCheck(lab, cluster(lab, squid, {}, { caChecksum: 'ab'.repeat(32) }));

  expect(failed).toEqual(['ca-checksum ca-checksum-differs']);
  expect(passed).not.toContain('certificate ok');
});

test('in strict mode it does not help that the node trusts the inspecting CA', async () => {
  expect((await nodeCheck(lab, cluster(lab, inspecting), trustingInspection())).failed).toContain('certificate certificate-not-ranchers');
});

test.each([['its own CA', {}, {}], ['a public certificate', PUBLIC, { caChecksum: undefined }]])('warns that pods lack the node\'s trust, for a Rancher with %s', async (_, input, facts) => {
  const { warned, passed } = await nodeCheck(lab, cluster(lab, inspecting, input, { agentTlsMode: 'system-store', ...facts }), trustingInspection());

  expect(warned).toContain('certificate certificate-node-only');
  expect(passed).not.toContain('certificate ok');
});

test.each([
  ['fails in strict mode', squid, { caChecksum: undefined }, ['certificate strict-without-ca']],
  ['fails when inspected', inspecting, NOTHING_KNOWN, ['certificate certificate-untrusted', 'websocket websocket-stripped']],
])('a public certificate with empty /cacerts %s', async (_, proxy, facts, causes) => {
  expect((await nodeCheck(lab, cluster(lab, proxy, PUBLIC, facts))).failed).toEqual(causes);
});

test.each([
  ['system-store', { status: 'PASS', code: 'ok' }],
  [undefined, { status: 'WARN', code: 'ca-unconfirmed' }],
])('a public certificate with agent-tls-mode %s gives %j', async (agentTlsMode, result) => {
  const { checks, failed } = await nodeCheck(lab, cluster(lab, squid, PUBLIC, { caChecksum: undefined, agentTlsMode }));

  expect(failed).toEqual([]);
  expect(checks.find(({ check }) => check === 'certificate')).toMatchObject(result);
});

test('an inspecting Squid\'s refusal inside the tunnel is not taken for the registry\'s answer', async () => {
  const { failed } = await nodeCheck(lab, cluster(lab, inspecting, { registries: ['denied.lab.test'] }), trustingInspection());

  expect(failed).toContain('registry connect-denied');
});

test('an inspected registry is a warning that names the issuer', async () => {
  const { checks } = await nodeCheck(lab, cluster(lab, inspecting));

  expect(checks.find(({ check }) => check === 'registry')).toMatchObject({ status: 'WARN', code: 'registry-certificate', message: expect.stringContaining('Inspection') });
});

test('contacts the hosts that it lists, and no other', async () => {
  const log = lab.path('logs/squid-access.log');
  const before = fs.readFileSync(log, 'utf8').length;
  const { failed, warned } = await nodeCheck(lab, cluster(lab, squid, {}, { systemRegistry: '' }));
  const contacted = () => new Set(fs.readFileSync(log, 'utf8').slice(before).match(/(?<=TCP_TUNNEL.* CONNECT )\S+/g));

  expect({ failed, warned }).toEqual({ failed: [], warned: [] });
  await expect.poll(contacted).toEqual(new Set(['rancher.lab.test', ...DOCKER_HUB].map((host) => `${ host }:443`)));
});

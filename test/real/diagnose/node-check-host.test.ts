import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { GATEWAY, NODE_ADDRESS, NODE_ADDRESS_V6 } from './lab/lab';
import { useLab } from './lab/use-lab';
import { cluster, NO_PROXY, nodeCheck, proxyAt } from './lab/node-check';
import { PORTS } from './lab/server-configs';

const lab = useLab();
const squid = proxyAt(PORTS.squid);
const AGENT = 'system/rancher-system-agent.env';
const K3S = 'system/k3s.service.env';
const RKE2 = 'rancher/rke2/system-agent-installer/rke2-sa.env';
const WANTED = `HTTP_PROXY=${ squid }\nHTTPS_PROXY=${ squid }\nNO_PROXY=${ NO_PROXY }\n`;

function folderWith(files: Record<string, string>): string {
  const folder = lab.scratch();

  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true, mode: 0o700 });
    fs.writeFileSync(path.join(folder, name), text, { mode: 0o600 });
  }

  return folder;
}

async function envResults(mounts: Record<string, Record<string, string>>, context = cluster(lab, squid), shell?: string[]) {
  const folders = Object.fromEntries(Object.entries(mounts).map(([target, files]) => [target, folderWith(files)]));
  const { checks, stdout } = await nodeCheck(lab, context, { mounts: folders, shell });

  return { stdout, results: checks.filter(({ check }) => check === 'env-file').map(({ status, destination, message }) => `${ status } ${ path.basename(destination) } ${ message }`) };
}

describe('env files', () => {
  test('pass in any quoting, letter case and order of entries', async () => {
    const k3s = `K3S_TOKEN='secret'\nhttp_proxy='${ squid }'\nHTTPS_PROXY="${ squid }"\r\nNO_PROXY=${ NO_PROXY.split(',').reverse() }`;
    const { results } = await envResults({ '/etc/systemd': { [AGENT]: WANTED, [K3S]: k3s }, '/var/lib': { [RKE2]: WANTED } });

    expect(results).toEqual(['rancher-system-agent.env', 'rke2-sa.env', 'k3s.service.env'].map((name) => `PASS ${ name } It has the expected values.`));
  });

  test('name what differs, without the stored password', async () => {
    const k3s = `HTTPS_PROXY='http://old:Former/Secret@old.lab.test:8080'\nNO_PROXY=${ NO_PROXY.replace(',.svc', ',.old') }\nCONTAINERD_NO_PROXY=x\n`;
    const { results, stdout } = await envResults({ '/etc/systemd': { [AGENT]: WANTED.replaceAll('//', '//old:Former@'), [K3S]: k3s } });

    expect(results).toEqual([
      'FAIL rancher-system-agent.env HTTP_PROXY differs in its scheme or credentials; HTTPS_PROXY differs in its scheme or credentials.',
      'FAIL k3s.service.env HTTP_PROXY is missing; HTTPS_PROXY differs (it names old.lab.test:8080); NO_PROXY differs (lacks .svc; also has .old); CONTAINERD_NO_PROXY is left over.',
    ]);
    expect(stdout).not.toMatch(/Former|Secret/);
  });

  test('show leftovers after the proxy was removed', async () => {
    const { results } = await envResults({ '/etc/systemd': { [AGENT]: WANTED, [K3S]: '' } }, { input: { env: {}, serverUrl: 'https://internal.lab.test' } });

    expect(results[0]).toBe('FAIL rancher-system-agent.env HTTP_PROXY is left over; HTTPS_PROXY is left over; NO_PROXY is left over.');
  });

  test('warn of a hand-made override, and are never run', async () => {
    const marker = path.join(lab.scratch(), 'ran');
    const { results } = await envResults({ '/etc/default': { 'rke2-server': `touch ${ marker }\nexport HTTPS_PROXY=$(touch ${ marker })\n`, k3s: 'OTHER=1\n' } });

    expect(results).toEqual(['WARN rke2-server HTTPS_PROXY differs (it names another address).']);
    expect(fs.existsSync(marker)).toBe(false);
  });

  test('are reported as not compared for a user without root', async () => {
    const nobody = ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups', 'dash'];
    const { results } = await envResults({ '/var/lib': { [RKE2]: WANTED } }, undefined, nobody);

    expect(results).toEqual(['WARN rke2-sa.env This user cannot read it, so it was not compared.']);
  });
});

describe('the node\'s addresses', () => {
  const addressResult = async (list: string, clusterCidr?: string) => {
    const { checks } = await nodeCheck(lab, cluster(lab, squid, { clusterCidr, env: { NO_PROXY: list } }));

    return checks.find(({ check }) => check === 'no-proxy');
  };

  test.each([
    [NODE_ADDRESS, 'PASS'],
    ['192.0.2.8/29', 'PASS'],
    ['0.0.0.0/0', 'PASS'],
    [`${ NODE_ADDRESS }:10250`, 'PASS'],
    ['192.0.2.0/29', 'WARN'],
    ['192.0.2.1', 'WARN'],
    [`${ NODE_ADDRESS }:443`, 'WARN'],
    ['192.0.2.*', 'WARN'],
    ['::/0', 'WARN'],
    ['', 'WARN'],
  ])('with NO_PROXY=%s give %s', async (list, status) => {
    expect(await addressResult(list)).toMatchObject({ status, message: expect.stringContaining(NODE_ADDRESS) });
  });

  test('count IPv6 only in a dual-stack cluster, and never a container bridge', async () => {
    const dualStack = '10.42.0.0/16,fd00:42::/56';

    [`addr add ${ NODE_ADDRESS_V6 }/64 dev eth0 nodad`, 'link add docker0 type veth peer name peer0', 'addr add 172.17.0.1/16 dev docker0'].forEach((command) => lab.node.ip(command));
    expect(await addressResult(NO_PROXY)).toMatchObject({ status: 'PASS' });
    expect(await addressResult(`${ NO_PROXY },2001:db8:0:6::/64`, dualStack)).toMatchObject({ status: 'WARN', message: expect.stringContaining(NODE_ADDRESS_V6) });
    expect(await addressResult(`${ NO_PROXY },2001:db8:0:6::/63`, dualStack)).toMatchObject({ status: 'PASS' });
    expect(await addressResult(`${ NO_PROXY },${ NODE_ADDRESS_V6 }`, dualStack)).toMatchObject({ status: 'PASS' });
  });
});

test('follows the installer through the proxy when a range holds Rancher\'s address', async () => {
  const { checks, failed } = await nodeCheck(lab, cluster(lab, squid, { serverUrl: `https://${ GATEWAY }:8443` }));

  expect(failed).toEqual(['installer connect-denied']);
  expect(checks.find(({ code }) => code === 'route-differs')?.remedy).toContain('DNS name');
});

test('with Rancher and the proxy on loopback and nothing else known, Go goes direct and curl through the proxy', async () => {
  const run = async (port: number) => {
    const context = { input: { serverUrl: 'https://localhost', env: { HTTPS_PROXY: `http://127.0.0.1:${ port }` } } };
    const { checks } = await nodeCheck(Object.assign(Object.create(lab), { node: lab.gateway }), context);

    return checks.filter(({ check }) => ['rancher', 'installer'].includes(check)).map(({ status, route, code }) => `${ status } ${ route } ${ code }`);
  };

  expect(await run(PORTS.squid)).toEqual(['PASS direct ok', 'PASS proxy ok']);
  expect(await run(PORTS.basic)).toEqual(['PASS direct ok', 'FAIL proxy proxy-auth-missing']);
});

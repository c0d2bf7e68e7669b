import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { writeCertificates } from './certificates';
import { Namespace } from './namespace';
import { goProgram, program } from './programs';
import { CERTIFIED_NAMES, nginxConfig, PASSWORD, PORTS, squidConfig, tinyproxyConfig, USER } from './server-configs';

export const NODE_ADDRESS = '192.0.2.10';
export const NODE_ADDRESS_V6 = '2001:db8:0:7::a';
/** The proxies. Rancher answers here too, as internal.lab.test. */
export const GATEWAY = '192.0.2.1';
/** Rancher and the registries. The node has no route to it. */
export const BEYOND = '198.51.100.1';
/** Routed to the gateway, which drops it. */
export const SILENT = '203.0.113.1';

/** The gateway sends it back to the node, which drops it, so the proxies wait for it. */
export const UNANSWERING = '203.0.113.2';

const ACCEPT_UPGRADES = `require('http').createServer().on('upgrade', (_, socket) => socket.on('error', () => {})
  .write('HTTP/1.1 101 Switching Protocols\\r\\nUpgrade: websocket\\r\\nConnection: Upgrade\\r\\n\\r\\n')).listen(8081)`;
/** Sends each query back with the flags of the answer "no such name". */
const KNOW_NO_NAMES = `const dns = require('dgram').createSocket('udp4', (query, from) => {
  query.writeUInt16BE(0x8583, 2);
  dns.send(query, from.port, from.address);
}).bind(53)`;
const NEVER_ANSWER = `require('net').createServer((socket) => socket.on('error', () => {})).listen(${ PORTS.stuck })`;

/** node ── gateway (Squid, tinyproxy) ── nginx ── Rancher. Neither namespace has a link to any other network. */
export class Lab {
  folder = '';
  node!: Namespace;
  gateway!: Namespace;
  caChecksum = '';

  path(name: string): string {
    return path.join(this.folder, name);
  }

  write(name: string, text: string): string {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), text);

    return this.path(name);
  }

  /** A new folder that any user may write to. */
  scratch(): string {
    const folder = fs.mkdtempSync(this.path('scratch-'));

    fs.chmodSync(folder, 0o777);

    return folder;
  }

  async start(): Promise<void> {
    this.folder = fs.mkdtempSync(path.join(os.tmpdir(), 'proxy-lab-'));
    fs.chmodSync(this.folder, 0o755);
    fs.renameSync(this.scratch(), this.path('logs'));
    writeCertificates(this.folder, CERTIFIED_NAMES, [GATEWAY, BEYOND, '127.0.0.1']);
    this.caChecksum = createHash('sha256').update(fs.readFileSync(this.path('rancher-ca.pem'))).digest('hex');
    this.connect();
    await this.serve();
  }

  startSquid(name: string, config: string, ports: number[]): Promise<void> {
    return this.gateway.serve([program('squid'), '-N', '-d1', '-f', this.write(`${ name }.conf`, config)], ports, { mounts: { '/dev/shm': this.scratch() } });
  }

  stop(): void {
    this.node?.remove();
    this.gateway?.remove();
    fs.rmSync(this.folder, { recursive: true, force: true });
  }

  private connect(): void {
    const names = (side: string, hosts: string) => ({
      '/etc/hosts': this.write(`${ side }-hosts`, `127.0.0.1 localhost\n${ GATEWAY } proxy.lab.test internal.lab.test\n${ hosts }\n`),
      '/etc/resolv.conf': this.write('resolv.conf', 'nameserver 127.0.0.1\n'),
    });
    const beyond = CERTIFIED_NAMES.filter((name) => !/^(localhost|internal)/.test(name));

    this.node = new Namespace(names('node', ''));
    this.gateway = new Namespace(names('gateway', [...beyond, 'other-name.lab.test', 'common-name.lab.test'].map((name) => `${ BEYOND } ${ name }`).join('\n')));
    this.node.ip(`link add eth0 type veth peer name eth0 netns ${ this.gateway.name }`);
    [`addr add ${ GATEWAY }/24 dev eth0`, `addr add ${ BEYOND }/32 dev lo`, 'link set eth0 up', `route add blackhole ${ SILENT }`].forEach((command) => this.gateway.ip(command));
    this.gateway.ip(`route add ${ UNANSWERING } via ${ NODE_ADDRESS }`);
    [`addr add ${ NODE_ADDRESS }/24 dev eth0`, 'link set eth0 up', `route add ${ SILENT } via ${ GATEWAY }`].forEach((command) => this.node.ip(command));
    this.node.ip(`route add blackhole ${ UNANSWERING }`);
  }

  private async serve(): Promise<void> {
    const hash = execFileSync(program('openssl'), ['passwd', '-apr1', '-stdin'], { input: PASSWORD, encoding: 'utf8' });
    const tinyproxy = (port: number, basicAuth: boolean) => this.gateway.serve([program('tinyproxy'), '-d', '-c', this.write(`tinyproxy-${ port }.conf`, tinyproxyConfig(port, basicAuth))], [port]);

    this.write('passwords', `${ USER }:${ hash }`);
    await Promise.all([
      this.node.serve([process.execPath, '-e', KNOW_NO_NAMES], [53]),
      this.gateway.serve([goProgram('rancher'), '127.0.0.1:8080', this.path('rancher-ca.pem')], [8080]),
      this.gateway.serve([process.execPath, '-e', ACCEPT_UPGRADES], [8081]),
      this.gateway.serve([process.execPath, '-e', NEVER_ANSWER], [PORTS.stuck]),
      this.gateway.serve([program('nginx'), '-e', 'stderr', '-c', this.write('nginx.conf', nginxConfig(this.folder))], [443]),
      this.startSquid('squid', squidConfig(this.folder), [PORTS.squid, PORTS.basic, PORTS.ntlm, PORTS.inspecting]),
      tinyproxy(PORTS.tinyproxy, false),
      tinyproxy(PORTS.tinyproxyBasic, true),
    ]);
  }
}

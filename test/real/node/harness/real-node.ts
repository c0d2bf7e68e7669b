// A real kubelet and containerd, with their own process, mount, network, UTS, IPC and cgroup namespaces and a throw-away root.
import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { pipeline } from 'node:stream';
import { expect } from '@playwright/test';
import { NODE_ADDRESS, type Lab } from '../../diagnose/lab/lab';
import type { ApiServer } from '../../kubernetes/harness/api-server';
import { createSubtrees, removeSubtree, type Subtree } from './cgroups';
import { containerPrograms, writeImage } from './programs';

const FILES = path.join(import.meta.dirname, 'files');
const PATH = '/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/opt/debian/usr/bin:/opt/debian/usr/sbin:/opt/kubernetes/bin';
const JOIN_CGROUPS = 'while [ "$1" != -- ]; do echo $$ >"$1/cgroup.procs" || exit; shift; done; shift; exec "$@"';
/** The node has no route out, so it reaches the API server through a socket file. */
const RELAY = `const net = require('net');
net.createServer((inner) => require('stream').pipeline(inner, net.connect(process.argv[1]), inner, () => {})).listen(process.argv[2], '127.0.0.1')`;

const KUBELET = {
  apiVersion: 'kubelet.config.k8s.io/v1beta1',
  kind: 'KubeletConfiguration',
  containerRuntimeEndpoint: 'unix:///run/containerd/containerd.sock',
  // It stops, where it would otherwise change a kernel setting.
  protectKernelDefaults: true,
  makeIPTablesUtilChains: false,
  oomScoreAdj: 0,
  failSwapOn: false,
  cgroupsPerQOS: false,
  enforceNodeAllocatable: [],
  localStorageCapacityIsolation: false,
  evictionHard: { 'memory.available': '1Mi' },
  imageGCHighThresholdPercent: 100,
  nodeStatusUpdateFrequency: '2s',
};

export class RealNode {
  private readonly root: string;
  private subtrees: Subtree[] = [];
  private process?: ChildProcess;
  private relay?: net.Server;

  constructor(readonly name: string, private readonly lab: Lab, private readonly server: ApiServer) {
    this.root = lab.path('node-root');
  }

  path(file: string): string {
    return path.join(this.root, file);
  }

  write(file: string, text: string): void {
    fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
    fs.writeFileSync(this.path(file), text, { mode: 0o600 });
  }

  read(file: string): string {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  /** The units that have been started, in order. */
  starts(): string[] {
    return this.read('/run/starts').trim().split('\n');
  }

  async restart(...units: string[]): Promise<void> {
    const before = this.starts().length;

    fs.writeFileSync(this.path('/run/restart'), units.map((unit) => `${ unit }\n`).join(''));
    await expect.poll(() => this.starts().length).toBe(before + units.length);
    await this.untilReady();
  }

  /** Waits for a report that the kubelet wrote after this call. */
  async untilReady(): Promise<void> {
    const since = Date.now();
    const isReady = async () => (await this.server.client.get(`/api/v1/nodes/${ this.name }`)).data.status.conditions
      .some(({ type, status, lastHeartbeatTime }) => type === 'Ready' && status === 'True' && Date.parse(lastHeartbeatTime) > since);

    await expect.poll(isReady, { timeout: 90_000, intervals: [250] }).toBe(true);
  }

  /** Write the env files first. */
  async start(image: string): Promise<void> {
    await this.connect();
    this.install(image);
    this.subtrees = createSubtrees(this.lab.node.name);
    const log = fs.openSync(this.path('/var/log/init.log'), 'w');

    this.process = spawn('sh', [
      '-c',
      JOIN_CGROUPS,
      'sh',
      ...this.subtrees.map(({ folder }) => folder),
      '--',
      'nsenter',
      `--net=/run/netns/${ this.lab.node.name }`,
      'unshare',
      '--pid',
      '--kill-child',
      '--mount',
      '--uts',
      '--ipc',
      '--cgroup',
      path.join(FILES, 'boot.sh'),
      this.root,
      path.resolve(this.server.kubectl, '../..'),
      containerPrograms(),
      ...this.subtrees.map(({ mount }) => mount),
    ], { env: { PATH }, stdio: ['ignore', log, log] });
    process.once('exit', () => this.process?.kill('SIGKILL'));

    const ctr = [path.join(containerPrograms(), 'usr/bin/ctr'), '--address', this.path('/run/containerd/containerd.sock'), '--namespace', 'k8s.io'];
    const images = async () => JSON.stringify((await this.server.client.get(`/api/v1/nodes/${ this.name }`)).data.status.images ?? []);

    try {
      await expect(() => execFileSync(ctr[0], [...ctr.slice(1), 'images', 'import', '--no-unpack', this.lab.path('image.tar')], { stdio: 'pipe' })).toPass({ timeout: 60_000 });
      await this.restart('k3s-agent');
      await expect.poll(images, { timeout: 90_000 }).toContain(image);
    } catch (error) {
      throw new Error(`The node did not start. The end of its logs:\n${ this.logs() }`, { cause: error });
    }
  }

  logs(): string {
    return ['init', 'k3s-agent'].map((name) => `/var/log/${ name }.log`).filter((file) => fs.existsSync(this.path(file))).map((file) => this.read(file).slice(-5000)).join('\n');
  }

  /** When process 1 of its namespace ends, so does every other. */
  async stop(): Promise<void> {
    this.relay?.close();
    if (this.process?.exitCode === null) {
      this.process.kill('SIGKILL');
      await once(this.process, 'exit');
    }
    await expect(() => this.subtrees.forEach(({ folder }) => removeSubtree(folder))).toPass({ timeout: 30_000 });
  }

  private async connect(): Promise<void> {
    const { port } = new URL(this.server.url);
    const socket = this.lab.path('api.sock');

    this.relay = net.createServer((outer) => pipeline(outer, net.connect(Number(port), '127.0.0.1'), outer, () => {})).listen(socket);
    await this.lab.node.serve([process.execPath, '-e', RELAY, socket, port], [Number(port)]);
  }

  private install(image: string): void {
    const copy = (source: string, file: string) => fs.cpSync(source, this.path(file), { dereference: true });
    const kubeconfig = fs.readFileSync(this.server.kubeconfig(), 'utf8').replace(/(certificate-authority:) .*/, '$1 /etc/api-server.pem');

    ['init', 'systemctl', 'start-k3s-agent', 'start-rancher-system-agent'].forEach((name) => copy(path.join(FILES, name), `/local/bin/${ name }`));
    // The check knows a service by the name of its process.
    ['k3s-agent', 'rancher-system-agent'].forEach((name) => copy('/bin/sleep', `/local/bin/${ name }`));
    copy(path.join(FILES, 'containerd.toml'), '/etc/containerd.toml');
    copy(this.lab.path('node-hosts'), '/etc/hosts');
    copy(this.lab.path('resolv.conf'), '/etc/resolv.conf');
    copy(this.lab.path('public-ca.pem'), '/etc/ssl/certs/ca-certificates.crt');
    fs.appendFileSync(this.path('/etc/hosts'), `${ NODE_ADDRESS } ${ this.name }\n`);
    Object.entries({
      '/etc/hostname': this.name,
      '/etc/passwd': 'root:x:0:0::/:/bin/sh\n',
      '/etc/api-server.pem': this.server.ca,
      '/etc/kubeconfig': kubeconfig,
      '/etc/kubelet.json': JSON.stringify(KUBELET),
      // A node is not Ready without one. Pods on the host's network never use it.
      '/etc/cni/none.conflist': JSON.stringify({ cniVersion: '0.4.0', name: 'none', plugins: [{ type: 'loopback' }] }),
      '/var/log/init.log': '',
    }).forEach(([file, text]) => this.write(file, text));
    writeImage(this.lab.path('image.tar'), [image, 'rancher/mirrored-pause:3.6']);
  }
}

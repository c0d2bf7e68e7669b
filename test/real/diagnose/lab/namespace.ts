import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { program } from './programs';

export interface Outcome {
  status: number;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  env?: Record<string, string>;
  input?: string;
  /** Files or folders to lay over the host's, by the path they hide. Only this process sees them. */
  mounts?: Record<string, string>;
}

const PATH = '/usr/sbin:/usr/bin:/sbin:/bin';
const MOUNT_THEN_RUN = 'while [ "$1" != -- ]; do mount --bind "$1" "$2" || exit 125; shift 2; done; shift; exec "$@"';

/** A network namespace with nothing but loopback until it is given a link. */
export class Namespace {
  readonly name = `proxy-lab-${ randomBytes(6).toString('hex') }`;
  private readonly servers: ChildProcess[] = [];

  constructor(private readonly mounts: Record<string, string>) {
    if (process.getuid?.() !== 0) {
      throw new Error('These tests make network namespaces, which takes root.');
    }
    execFileSync(program('ip'), ['netns', 'add', this.name]);
    this.ip('link set lo up');
  }

  ip(command: string): void {
    execFileSync(program('ip'), ['-n', this.name, ...command.split(' ')]);
  }

  async run(command: string[], options: RunOptions = {}): Promise<Outcome> {
    const child = this.spawn(command, options);
    const output = { stdout: '', stderr: '' };

    child.stdout.on('data', (chunk) => output.stdout += chunk);
    child.stderr.on('data', (chunk) => output.stderr += chunk);
    // A program may exit before it has read all its input.
    child.stdin.on('error', () => {}).end(options.input);
    const [status] = await once(child, 'close');

    return { status, ...output };
  }

  /** Resolves once the server listens on all its ports. It leads a process group, so its helpers end with it. */
  async serve(command: string[], ports: number[], options: RunOptions = {}): Promise<void> {
    const server = this.spawn(command, options);
    let log = '';

    this.servers.push(server);
    [server.stdout, server.stderr].forEach((stream) => stream.on('data', (chunk) => log += chunk));
    while (server.exitCode === null) {
      const { stdout } = await this.run(['ss', '-Hltun']);

      if (ports.every((port) => stdout.includes(`:${ port } `))) {
        return;
      }
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    throw new Error(`${ command[0] } did not start:\n${ log }`);
  }

  remove(): void {
    for (const { pid, exitCode } of this.servers) {
      if (pid && exitCode === null) {
        process.kill(-pid, 'SIGKILL');
      }
    }
    execFileSync(program('ip'), ['netns', 'delete', this.name]);
  }

  private spawn(command: string[], { env, mounts }: RunOptions) {
    const binds = Object.entries({ ...this.mounts, ...mounts }).flatMap(([target, source]) => [source, target]);
    const variables = Object.entries(env ?? {}).map(([name, value]) => `${ name }=${ value }`);

    return spawn(program('ip'), ['netns', 'exec', this.name, 'unshare', '--mount', 'sh', '-c', MOUNT_THEN_RUN, 'sh', ...binds, '--', 'env', ...variables, ...command], { env: { PATH }, detached: true });
  }
}

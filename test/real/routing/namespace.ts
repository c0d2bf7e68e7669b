import { execFile } from 'node:child_process';
import path from 'node:path';
import { ROOT } from '~/scripts/project';
import { debianProgram } from '~/scripts/setup/programs';

/** The namespace is ours alone, so fixed ports cannot clash. */
export const PORTS = { proxy: 3128, origin: 8000 };

export interface Run {
  file: string;
  args: string[];
  env: Record<string, string>;
}

export interface Outcome {
  stdout: string;
  /** The stand-in that the program connected to, if any. */
  reached?: keyof typeof PORTS;
  /** `user:password` from its Proxy-Authorization header. */
  login?: string;
}

/** Runs each program in a network namespace that has only loopback, beside a stand-in proxy and a stand-in origin server. */
export function runIsolated(runs: Run[]): Promise<Outcome[]> {
  const withLoopback = ['sh', '-c', '"$0" link set lo up && exec "$@"', debianProgram('ip', 'iproute2')];
  const observer = [process.execPath, '--import', 'tsx', path.join(import.meta.dirname, 'observer.ts')];
  const command = ['--map-root-user', '--net', ...withLoopback, ...observer];

  return new Promise((resolve, reject) => {
    const child = execFile(debianProgram('unshare', 'util-linux'), command, { cwd: ROOT, maxBuffer: 1 << 28 }, (error, stdout, stderr) => (
      error ? reject(new Error(`The network namespace failed; it needs root or unprivileged user namespaces. ${ stderr }`)) : resolve(JSON.parse(stdout))
    ));

    child.stdin!.on('error', () => undefined).end(JSON.stringify(runs));
  });
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const START_LIMIT_MS = 180_000;

export const flags = (values: Record<string, string | number>) => Object.entries(values).map(([name, value]) => `--${ name }=${ value }`);

/** Ports that are free now, and differ from each other. */
export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => net.createServer().listen(0, '127.0.0.1'));

  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as net.AddressInfo).port);

  await Promise.all(servers.map((server) => once(server.close(), 'close')));

  return ports;
}

/** Starts a server and waits until it is ready. Returns the function that kills it, as a crash would. */
export async function startDaemon(program: string, args: string[], logFolder: string, isReady: () => Promise<boolean>): Promise<() => Promise<void>> {
  const name = path.basename(program);
  const logFile = path.join(logFolder, `${ name }.log`);
  const log = fs.openSync(logFile, 'w');
  // An empty environment keeps the developer's own proxy and ETCD_ settings out.
  const child = spawn(program, args, { stdio: ['ignore', log, log], env: {} });
  const exited = once(child, 'exit');
  const kill = () => child.kill('SIGKILL');

  async function stop() {
    process.off('exit', kill);
    kill();
    await exited;
  }

  fs.closeSync(log);
  process.on('exit', kill);
  for (const deadline = Date.now() + START_LIMIT_MS; !await isReady().catch(() => false); await sleep(100)) {
    if (child.exitCode !== null || child.signalCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error(`${ name } did not become ready. The end of its log:\n${ fs.readFileSync(logFile, 'utf8').slice(-3000) }`);
    }
  }

  return stop;
}

// Runs inside the namespace: reads runs on stdin, and writes what each one connected to.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import os from 'node:os';
import { json } from 'node:stream/consumers';
import { PORTS, type Outcome, type Run } from './namespace';

if (Object.keys(os.networkInterfaces()).join() !== 'lo') {
  throw new Error('This must run in a network namespace that has only loopback.');
}

let seen: Omit<Outcome, 'stdout'>;

// A client cannot finish before the stand-in hangs up, so each request is recorded during its own run.
const servers = Object.entries(PORTS).map(([name, port]) => net.createServer((socket) => {
  socket.on('error', () => undefined).once('data', (request) => {
    const basic = /^proxy-authorization: basic (\S+)/im.exec(request.toString('latin1'))?.[1];

    seen = { reached: name as Outcome['reached'], login: basic && Buffer.from(basic, 'base64').toString() };
    socket.end('HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n');
  });
}).listen(port, '127.0.0.1'));

await Promise.all(servers.map((server) => once(server, 'listening')));

const outcomes: Outcome[] = [];

for (const { file, args, env } of await json(process.stdin) as Run[]) {
  seen = {};
  const stdout = await new Promise<string>((resolve) => execFile(file, args, { env, timeout: 30_000 }, (_error, text) => resolve(text)));

  outcomes.push({ stdout, ...seen });
}
servers.forEach((server) => server.close());
process.stdout.write(JSON.stringify(outcomes));

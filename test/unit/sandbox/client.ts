import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import type { SandboxOptions } from '~/sandbox/options';
import { startSandbox } from '~/sandbox/start-sandbox';

export async function call(url: string, method = 'GET', body?: unknown, headers: Record<string, string> = {}) {
  const response = await fetch(url, { method, headers, body: typeof body === 'string' ? body : JSON.stringify(body) });
  const text = await response.text();

  return { status: response.status, headers: response.headers, text, json: response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : undefined };
}

export async function openSocket(url: string, headers: Record<string, string> = {}) {
  const socket = new WebSocket(url, { headers });
  const messages = [];
  const closed = new Promise((resolve) => socket.on('close', resolve));

  socket.on('message', (data) => messages.push(JSON.parse(String(data))));
  await once(socket, 'open');

  return { messages, closed, send: (message: object) => socket.send(JSON.stringify(message)) };
}

/** A sandbox that stops with the test. In paths, `@name` stands for /k8s/clusters/ID of that cluster. */
export async function sandboxClient(options: SandboxOptions = {}) {
  const sandbox = await startSandbox(options);
  const address = (path: string) => sandbox.url + path.replace(/^@([\w-]+)/, (_, name) => `/k8s/clusters/${ sandbox.cluster(name).id }`);

  onTestFinished(sandbox.stop);

  return {
    sandbox,
    get: (path: string) => call(address(path)),
    send: (method: string, path: string, body?: unknown, headers?: Record<string, string>) => call(address(path), method, body, headers),
    watch: (path: string) => openSocket(address(path)),
  };
}

export const names = (objects) => objects.map((object) => object.metadata.name);

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { createConnection } from '~/pkg/client/connection';

export interface Reply { status?: number; headers?: Record<string, string>; body?: unknown }

export const named = (name: string, rest: object = {}) => ({ metadata: { name }, ...rest });

/** A loopback server whose replies the test writes, and a connection to it. A reply of `undefined` never comes. */
export async function scriptedServer(answer: (url: URL) => Reply | undefined, timeout?: number) {
  const requests: URL[] = [];
  const server = createServer((request, response) => {
    const url = new URL(request.url!, 'http://127.0.0.1');

    requests.push(url);
    const reply = answer(url);

    if (reply) {
      response.writeHead(reply.status ?? 200, reply.headers).end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body));
    }
  });
  const sockets = new WebSocketServer({ server });

  await once(server.listen(0, '127.0.0.1'), 'listening');

  function close() {
    sockets.clients.forEach((socket) => socket.terminate());
    server.closeAllConnections();
    server.close();
  }

  onTestFinished(close);

  const baseUrl = `http://127.0.0.1:${ (server.address() as AddressInfo).port }`;
  const connection = createConnection({ baseUrl, createSocket: (url) => new WebSocket(url), http: { proxy: false, timeout } });

  return { connection, requests, sockets, close };
}

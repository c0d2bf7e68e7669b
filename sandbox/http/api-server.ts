import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import { unescape } from 'node:querystring';
import { type Duplex, pipeline, Readable } from 'node:stream';
import { TLSSocket } from 'node:tls';
import { WebSocketServer } from 'ws';
import { parse } from 'yaml';
import type { Fields } from '../store/types';
import { endToEnd, forwardUpgrade, refuseUpgrade, requestUpstream } from './forward';
import { type ApiRequest, rancherError, Refusal, type Reply, sendReply } from './messages';
import { FOREIGN_REQUEST, isSameSite } from './same-site';

/** `status` is 0 until the request is answered. */
export type LoggedRequest = ApiRequest & { status: number };

export interface Api {
  /** Returns false for a path that is not a file's. */
  serveFile(path: string, response: ServerResponse): boolean;
  answer(request: ApiRequest): Promise<Reply>;
  log(request: LoggedRequest): void;
  sockets: Set<{ url: string; drop(): void }>;
}

/** JSON is YAML, and the dashboard's YAML editor sends YAML. */
function parseBody(bytes: Buffer): Fields {
  try {
    return Object(parse(bytes.toString()));
  } catch (error) {
    throw new Refusal(rancherError(422, 'InvalidBodyContent', `Failed to parse body: ${ (error as Error).message }`));
  }
}

function toRequest({ method = 'GET', url = '/', headers, socket }: IncomingMessage, upgrade: boolean): LoggedRequest {
  const [path = '', query] = url.split(/\?(.*)/s);
  // Rancher lets a reverse proxy name the host for its links.
  const origin = `${ socket instanceof TLSSocket ? 'https' : 'http' }://${ headers['x-api-host'] ?? headers.host }`;

  return { method, url, headers, upgrade, origin, path: unescape(path), query: new URLSearchParams(query), body: {}, status: 0 };
}

async function answer(api: Api, request: LoggedRequest, bytes: Buffer): Promise<Reply> {
  api.log(request);
  try {
    request.body = parseBody(bytes);

    return await api.answer(request);
  } catch (error) {
    if (error instanceof Refusal) {
      return error.reply;
    }
    console.error(`The sandbox failed on ${ request.method } ${ request.path }:`, error);

    return rancherError(500, 'ServerError', String(error));
  }
}

async function handleRequest(api: Api, incoming: IncomingMessage, response: ServerResponse): Promise<void> {
  const request = toRequest(incoming, false);

  if (!isSameSite(incoming)) {
    return sendReply(response, { status: 403, body: FOREIGN_REQUEST });
  }
  if (api.serveFile(request.path, response)) {
    return;
  }
  const bytes = Buffer.concat(await incoming.toArray());
  const reply = await answer(api, request, bytes);

  if (reply.forward) {
    await requestUpstream(reply.forward, request.method, Readable.from([bytes])).then(
      (upstream) => pipeline(upstream, response.writeHead(upstream.statusCode!, endToEnd(upstream.headers)), () => {}),
      (error) => sendReply(response, { status: 500, body: `error trying to reach service: ${ error.message }` }),
    );
  } else if (reply.open) {
    response.writeHead(200, { 'content-type': 'application/json' }).flushHeaders();
    reply.open({
      send: (message) => response.write(`${ JSON.stringify(message) }\n`),
      close: () => response.end(),
      onClose: (listener) => response.on('close', listener),
      onMessage: () => {},
    });
  } else {
    sendReply(response, reply);
  }
  request.status = response.statusCode;
}

async function handleUpgrade(api: Api, incoming: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
  const request = toRequest(incoming, true);
  const { status, open, forward }: Reply = isSameSite(incoming) ? await answer(api, request, Buffer.alloc(0)) : { status: 403 };
  const entry = { url: request.url, drop: () => socket.destroy() };

  if (forward) {
    request.status = await forwardUpgrade(forward, incoming, socket);
  } else if (open) {
    request.status = 101;
    new WebSocketServer({ noServer: true }).handleUpgrade(incoming, socket, head, (client) => open({
      send: (message) => client.send(JSON.stringify(message)),
      close: () => client.close(),
      onClose: (listener) => client.on('error', entry.drop).on('close', listener),
      onMessage: (listener) => client.on('message', (data) => listener(String(data))),
    }));
  } else {
    request.status = status;
    refuseUpgrade(socket, status);
  }
  if (request.status === 101 && !socket.destroyed) {
    api.sockets.add(entry);
    socket.on('close', () => api.sockets.delete(entry));
  }
}

/** Turns HTTP requests and WebSocket upgrades into calls of `api`. A client that goes away is no error. */
export function createApiServer(api: Api, tls?: https.ServerOptions): http.Server {
  return (tls ? https.createServer(tls) : http.createServer())
    .on('request', (incoming, response) => handleRequest(api, incoming, response).catch(() => response.destroy()))
    .on('upgrade', (incoming, socket, head) => handleUpgrade(api, incoming, socket, head).catch(() => socket.destroy()));
}

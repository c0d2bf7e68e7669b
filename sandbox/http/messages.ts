import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import type { Fields } from '../store/types';

export interface ApiRequest {
  method: string;
  /** Decoded, without the query. */
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  body: Fields;
  /** Where the client reached us; links in replies start with it. */
  origin: string;
}

export interface Reply {
  status: number;
  /** An object is sent as JSON, a string as plain text. */
  body?: object | string;
  headers?: Record<string, string | string[]>;
}

/** Ends a request early, from any depth, with this reply. */
export class Refusal extends Error {
  constructor(readonly reply: Reply) {
    super(`HTTP ${ reply.status }`);
  }
}

export const ok = (body: object | string): Reply => ({ status: 200, body });

/** The error body of Steve and Norman. */
export const rancherError = (status: number, code: string, message: string): Reply => ({ status, body: { type: 'error', links: {}, status, code, message } });

export function cookie(headers: IncomingHttpHeaders, name: string): string | undefined {
  return headers.cookie?.split(/;\s*/).find((pair) => pair.startsWith(`${ name }=`))?.slice(name.length + 1);
}

export function sendReply(response: ServerResponse, { status, body = '', headers }: Reply): void {
  const isText = typeof body === 'string';

  response.writeHead(status, { 'content-type': isText ? 'text/plain; charset=utf-8' : 'application/json', ...headers });
  response.end(isText ? body : JSON.stringify(body));
}

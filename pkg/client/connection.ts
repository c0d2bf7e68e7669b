import type { CreateAxiosDefaults } from 'axios';
import { createHttp, http } from './http';

export type Query = Record<string, string | number | undefined>;

/** The part of a WebSocket that browsers and the `ws` package share. */
export interface Socket {
  addEventListener(type: 'open' | 'close' | 'error', listener: () => void): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  send(text: string): void;
  close(): void;
}

/** All that a reader needs of a Rancher. */
export interface Connection {
  get(path: string, query: Query, signal?: AbortSignal): Promise<unknown>;
  openSocket(path: string, query: Query): Socket;
}

export interface ConnectionOptions {
  baseUrl: string;
  createSocket: (url: string) => Socket;
  http?: CreateAxiosDefaults;
}

function withQuery(path: string, query: Query): string {
  const pairs = Object.entries(query).filter(([, value]) => value !== undefined).map(([name, value]) => [name, String(value)]);

  return pairs.length ? `${ path }?${ new URLSearchParams(pairs) }` : path;
}

function socketUrl(baseUrl: string, path: string, query: Query): string {
  return baseUrl.replace(/^http/, 'ws').replace(/\/$/, '') + withQuery(path, query);
}

/** For use outside a browser. */
export function createConnection(options: ConnectionOptions): Connection {
  const client = createHttp({ ...options.http, baseURL: options.baseUrl });

  return {
    get: async (path, query, signal) => (await client.get(withQuery(path, query), { signal })).data,
    openSocket: (path, query) => options.createSocket(socketUrl(options.baseUrl, path, query)),
  };
}

/** The Rancher that served the page. */
export const rancher: Connection = {
  get: async (path, query, signal) => (await http.get(withQuery(path, query), { signal })).data,
  openSocket: (path, query) => new WebSocket(socketUrl(location.origin, path, query)),
};

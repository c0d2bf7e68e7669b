import type { AxiosInstance, CreateAxiosDefaults } from 'axios';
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

/** A write takes no signal: once it is sent, its reply is the only way to know what happened. */
export interface WritableConnection extends Connection {
  /** A PATCH is a JSON merge patch. */
  send(method: 'POST' | 'PUT' | 'PATCH' | 'DELETE', path: string, body?: object): Promise<unknown>;
}

export interface ConnectionOptions {
  baseUrl: string;
  /** Without it, nothing can be watched. */
  createSocket?: (url: string) => Socket;
  http?: CreateAxiosDefaults;
}

const MERGE_PATCH = { 'Content-Type': 'application/merge-patch+json' };

function withQuery(path: string, query: Query): string {
  const pairs = Object.entries(query).filter(([, value]) => value !== undefined).map(([name, value]) => [name, String(value)]);

  return pairs.length ? `${ path }?${ new URLSearchParams(pairs) }` : path;
}

function socketUrl(baseUrl: string, path: string, query: Query): string {
  return baseUrl.replace(/^http/, 'ws').replace(/\/$/, '') + withQuery(path, query);
}

function connectionOver(client: AxiosInstance, openSocket: Connection['openSocket']): WritableConnection {
  return {
    get: async (path, query, signal) => (await client.get(withQuery(path, query), { signal })).data,
    send: async (method, url, data) => (await client.request({ method, url, data, headers: method === 'PATCH' ? MERGE_PATCH : undefined })).data,
    openSocket,
  };
}

/** For use outside a browser. */
export function createConnection({ baseUrl, createSocket, http: defaults }: ConnectionOptions): WritableConnection {
  return connectionOver(createHttp({ ...defaults, baseURL: baseUrl }), (path, query) => {
    if (!createSocket) {
      throw new Error('This connection has no WebSockets.');
    }

    return createSocket(socketUrl(baseUrl, path, query));
  });
}

/** The Rancher that served the page. */
export const rancher: WritableConnection = connectionOver(http, (path, query) => new WebSocket(socketUrl(location.origin, path, query)));

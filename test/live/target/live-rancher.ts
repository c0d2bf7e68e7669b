import https from 'node:https';
import { WebSocket } from 'ws';
import { ApiError, describeFailure } from '~/pkg/client/api-error';
import { createConnection, type WritableConnection } from '~/pkg/client/connection';
import type { EnvVar } from '~/pkg/core/model/types';

export type UserRole = 'owner' | 'member' | 'read-only';

/** Every cluster, project and user that the suite creates has a name that starts with this. */
export const PREFIX = 'proxy-assistant-test-';

/** The Rancher under test. Only the setting up differs between a real one and the sandbox; the checks do not. */
export interface LiveRancher {
  admin: WritableConnection;
  /** The same Rancher, with a token that it never issued. */
  stranger: WritableConnection;
  mayWrite: boolean;
  /** 1 on a real Rancher. The sandbox plays its waits faster. */
  timeScale: number;
  /** The id of a connected cluster on which test users may be given roles. */
  roleCluster?: string;
  /** Resolves to the cluster's id. No agent ever connects. */
  importCluster(name: string, env: EnvVar[]): Promise<string>;
  /** A standard user with this role on these clusters. Use one at a time, and `admin` only before it. */
  userWith(role: UserRole, clusterIds: string[]): Promise<WritableConnection>;
  /** Notes the path of something to delete at the end. */
  deleteLater(path: string): void;
  close(): Promise<void>;
}

export function connect(baseUrl: string, headers: Record<string, string>, ca?: string): WritableConnection {
  const { get, send, openSocket } = createConnection({
    baseUrl,
    createSocket: (url) => new WebSocket(url, { headers, ca }),
    http: { headers, proxy: false, maxRedirects: 0, httpsAgent: new https.Agent({ ca }) },
  });
  // The test runner would print an axios error whole, with the token.
  const fail = (error: unknown) => Promise.reject(new ApiError(describeFailure(error)));

  return { get: (...request) => get(...request).catch(fail), send: (...request) => send(...request).catch(fail), openSocket };
}

import { sameVariables } from '~/pkg/core/edit/review/same-variables';
import { envEntries } from '~/pkg/core/model/env';
import { at, fields, isRecord, items, type Fields } from '~/pkg/core/model/narrow';
import type { EnvVar } from '~/pkg/core/model/types';
import { ApiError, failureOf } from './api-error';
import type { Connection, WritableConnection } from './connection';
import { decodeSteve } from './feeds';
import { watch } from './watch';

export type Annotations = Record<string, string>;

/** The object that has a cluster's variables: the provisioning cluster if Rancher provisions it, else the management cluster. */
export type ClusterAddress = { namespace: string; name: string } | { id: string };

export interface StoredProxy {
  env: EnvVar[];
  annotations: Annotations;
}

export interface ProxyStore {
  /** `write` resolves to someone else's version, if it replaced one that arrived after this read. */
  read(): Promise<{ stored: StoredProxy; write(next: StoredProxy): Promise<StoredProxy | undefined> }>;
}

interface Recording {
  versions: StoredProxy[];
  until(isReady: () => boolean): Promise<void>;
}

/** How long a save waits for its watch to start, and then to report the write. */
const WATCH_WAIT_MS = 3_000;

function storedProxy(variables: unknown, annotations: unknown): StoredProxy {
  // Norman marks each nested object with its schema.
  const plain = JSON.parse(JSON.stringify(items(variables), (key, value) => key === 'type' ? undefined : value));

  return { env: envEntries(plain), annotations: { ...fields(annotations) as Annotations } };
}

export function storedProxyOf(cluster: unknown): StoredProxy {
  return storedProxy(at(cluster, 'spec', 'agentEnvVars'), at(cluster, 'metadata', 'annotations'));
}

function expectObject(reply: unknown, id: string): Fields {
  if (!isRecord(reply) || reply.id !== id) {
    throw new ApiError(failureOf('unexpected-reply'));
  }

  return reply;
}

/** Steve refuses a write whose resource version is old, so it never replaces another's change. */
function provisioningStore(namespace: string, name: string, connection: WritableConnection): ProxyStore {
  const path = `/v1/provisioning.cattle.io.clusters/${ encodeURIComponent(namespace) }/${ encodeURIComponent(name) }`;
  const id = `${ namespace }/${ name }`;

  return {
    async read() {
      const cluster = expectObject(await connection.get(path, {}), id);

      return {
        stored: storedProxyOf(cluster),
        async write({ env, annotations }) {
          const body = { ...cluster, metadata: { ...fields(cluster.metadata), annotations }, spec: { ...fields(cluster.spec), agentEnvVars: env } };

          expectObject(await connection.send('PUT', path, body), id);

          return undefined;
        },
      };
    },
  };
}

/** Records each version of a management cluster. Where WebSockets are refused it records none, and waits for nothing. */
async function recordVersions(id: string, connection: Connection, signal: AbortSignal): Promise<Recording> {
  const versions: StoredProxy[] = [];
  let phase: 'opening' | 'started' | 'ended' = 'opening';
  let recheck = (): void => {};

  const until = (isReady: () => boolean): Promise<void> => new Promise((resolve) => {
    const timer = setTimeout(resolve, WATCH_WAIT_MS);

    recheck = () => {
      if (phase === 'ended' || isReady()) {
        clearTimeout(timer);
        resolve();
      }
    };
    recheck();
  });
  const protocol = { open: () => connection.openSocket('/v1/subscribe', {}), request: { resourceType: 'management.cattle.io.cluster', id }, decode: decodeSteve };

  watch(protocol, (event) => {
    phase = 'started';
    if (event.type === 'put' && event.object.metadata.name === id) {
      versions.push(storedProxyOf(event.object));
    }
    recheck();
  }, signal).then(() => {
    phase = 'ended';
    recheck();
  });
  await until(() => phase === 'started');

  return { versions, until };
}

/** Only Norman may write a management cluster, and it compares no resource version. A watch shows what a write replaced. */
async function managementStore(id: string, connection: WritableConnection, signal: AbortSignal): Promise<ProxyStore> {
  const path = `/v3/clusters/${ encodeURIComponent(id) }`;
  const { versions, until } = await recordVersions(id, connection, signal);

  return {
    async read() {
      const start = versions.length;
      const cluster = expectObject(await connection.get(path, {}), id);
      const stored = storedProxy(cluster.agentEnvVars, cluster.annotations);

      return {
        stored,
        async write({ env, annotations }) {
          const keepsAnnotations = JSON.stringify(annotations) === JSON.stringify(stored.annotations);
          const keepsVariables = sameVariables(env, stored.env);
          const ours = (): number => versions.findIndex((version, index) => index >= start && sameVariables(version.env, env));

          // Norman keeps the fields that are not sent, and validates all that are: an unrelated provider block could refuse the edit.
          expectObject(await connection.send('PUT', path, { name: cluster.name, ...!keepsVariables && { agentEnvVars: env }, ...!keepsAnnotations && { annotations } }), id);
          if (keepsVariables) {
            return undefined;
          }
          await until(() => ours() >= 0);
          const previous = ours() > start ? versions[ours() - 1] : undefined;

          return previous && !sameVariables(previous.env, stored.env) ? previous : undefined;
        },
      };
    },
  };
}

export async function proxyStoreOf(cluster: ClusterAddress, connection: WritableConnection, signal: AbortSignal): Promise<ProxyStore> {
  return 'id' in cluster ? managementStore(cluster.id, connection, signal) : provisioningStore(cluster.namespace, cluster.name, connection);
}

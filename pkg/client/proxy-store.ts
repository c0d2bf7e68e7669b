import { sameVariables } from '~/pkg/core/edit';
import { asText, at, envEntries, fields, isRecord, items, type EnvVar, type Fields } from '~/pkg/core/model';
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

const MANAGEMENT_CLUSTER = 'management.cattle.io.cluster';

/** How long a save waits for a watch to report its write. */
const WATCH_WAIT_MS = 5_000;
/** Steve ends a watch whenever the user's rights change, as they do when any cluster of theirs is created. */
const MOST_WATCHES = 3;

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

/** The version of a management cluster just before the one with `env`, if it is later than `revision` and a watch can tell. */
async function versionBefore(id: string, env: EnvVar[], revision: string, connection: Connection): Promise<StoredProxy | undefined> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), WATCH_WAIT_MS);
  const versions: StoredProxy[] = [];
  const request = { resourceType: MANAGEMENT_CLUSTER, id, resourceVersion: revision };

  for (let watches = 0; watches < MOST_WATCHES && !controller.signal.aborted; watches++) {
    await watch({ open: () => connection.openSocket('/v1/subscribe', {}), request, decode: decodeSteve }, (event) => {
      if (event.type === 'put' && event.object.metadata.name === id) {
        request.resourceVersion = event.revision;
        versions.push(storedProxyOf(event.object));
        if (sameVariables(storedProxyOf(event.object).env, env)) {
          controller.abort();
        }
      }
    }, controller.signal);
  }
  clearTimeout(timer);
  const last = versions.at(-1);

  return last && sameVariables(last.env, env) ? versions.at(-2) : undefined;
}

/** Only Norman may write a management cluster, and it compares no resource version. A watch shows what a write replaced. */
function managementStore(id: string, connection: WritableConnection): ProxyStore {
  const path = `/v3/clusters/${ encodeURIComponent(id) }`;

  return {
    async read() {
      // The object's own resource version may be too old to watch from.
      const list = await connection.get(`/v1/${ MANAGEMENT_CLUSTER }`, { pagesize: 1 }).catch(() => undefined);
      const revision = asText(at(list, 'revision'));
      const cluster = expectObject(await connection.get(path, {}), id);
      const stored = storedProxy(cluster.agentEnvVars, cluster.annotations);

      return {
        stored,
        async write({ env, annotations }) {
          const changesVariables = !sameVariables(env, stored.env);
          const changesAnnotations = JSON.stringify(annotations) !== JSON.stringify(stored.annotations);
          // Norman keeps the fields that are not sent, and validates all that are: an unrelated provider block could refuse the edit.
          const body = { name: cluster.name, ...changesVariables && { agentEnvVars: env }, ...changesAnnotations && { annotations } };

          expectObject(await connection.send('PUT', path, body), id);
          const previous = changesVariables && revision ? await versionBefore(id, env, revision, connection) : undefined;

          return previous && !sameVariables(previous.env, stored.env) ? previous : undefined;
        },
      };
    },
  };
}

export function proxyStoreOf(cluster: ClusterAddress, connection: WritableConnection): ProxyStore {
  return 'id' in cluster ? managementStore(cluster.id, connection) : provisioningStore(cluster.namespace, cluster.name, connection);
}

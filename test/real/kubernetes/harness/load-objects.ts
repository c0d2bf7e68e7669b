import { idOf, kindOf } from '../../../../sandbox/store/kinds';
import type { KubeObject } from '../../../../sandbox/store/types';
import type { ApiServer } from './api-server';
import { collectionPath, defineKind, isServed } from './custom-resources';

/** Owners come before what they own, which refers to the uid that the server gives them. */
const FIRST_KINDS = ['Namespace', 'Node', 'Cluster', 'Plan', 'Deployment', 'CronJob', 'ReplicaSet', 'StatefulSet', 'DaemonSet', 'Job'];
const AT_ONCE = 25;

type Reviver = (key: string, value: unknown) => unknown;

const copy = <T>(value: T, reviver: Reviver): T => JSON.parse(JSON.stringify(value), reviver);

const objectPath = (object: KubeObject) => `${ collectionPath(kindOf(object), object.metadata.namespace) }/${ object.metadata.name }`;

async function send({ client }: ApiServer, method: string, url: string, object: KubeObject): Promise<KubeObject> {
  // Strict, so that a field that Kubernetes does not have fails the test instead of being dropped.
  const { status, data } = await client.request({ method, url, data: object, params: { fieldValidation: 'Strict' }, validateStatus: null });

  if (status >= 300) {
    throw new Error(`Kubernetes refused the ${ object.kind } ${ idOf(object) }: ${ data.message }`);
  }

  return data;
}

/** Creates or replaces an object, then writes its status as its controller would. */
export async function putObject(server: ApiServer, object: KubeObject): Promise<KubeObject> {
  const existing = await server.client.get(objectPath(object), { validateStatus: null });
  const { uid, resourceVersion }: KubeObject['metadata'] = existing.data.metadata;
  const body = { ...object, metadata: { ...object.metadata, uid, resourceVersion, managedFields: undefined } };

  // A Job's selector holds its uid, which only the server may choose.
  if (object.kind === 'Job' && object.spec?.selector) {
    body.spec = { ...object.spec, manualSelector: true };
  }
  const stored = existing.status === 200
    ? await send(server, 'PUT', objectPath(object), body)
    : await send(server, 'POST', collectionPath(kindOf(object), object.metadata.namespace), body);

  if (!object.status) {
    return stored;
  }
  // The server counts generations itself. A status stays as far behind its spec as it was.
  const shift = (stored.metadata.generation ?? 1) - (object.metadata.generation ?? 1);
  const status = copy(object.status, (key, value) => key === 'observedGeneration' ? Math.max(Number(value) + shift, 0) : value);

  return send(server, 'PUT', `${ objectPath(object) }/status`, { ...stored, status });
}

export async function deleteObject({ client }: ApiServer, object: KubeObject): Promise<void> {
  // No kubelet or garbage collector runs to finish a graceful deletion.
  await client.delete(objectPath(object), { params: { gracePeriodSeconds: 0, propagationPolicy: 'Background' } });
}

/** Stores plain objects, with the namespaces and CustomResourceDefinitions that they need. */
export async function loadObjects(server: ApiServer, objects: KubeObject[]): Promise<void> {
  const namespaces = new Set(objects.flatMap(({ metadata }) => metadata.namespace ?? []));
  const rank = ({ kind }: KubeObject) => FIRST_KINDS.includes(kind) ? FIRST_KINDS.indexOf(kind) : FIRST_KINDS.length;
  const types = new Set([...objects].sort((a, b) => rank(a) - rank(b)).map((object) => kindOf(object).type));
  const newUids = new Map<unknown, unknown>();

  for (const name of namespaces) {
    await putObject(server, { apiVersion: 'v1', kind: 'Namespace', metadata: { name } });
  }
  for (const type of types) {
    const waiting = objects.filter((object) => kindOf(object).type === type);

    if (!await isServed(server, kindOf(waiting[0]))) {
      await defineKind(server, kindOf(waiting[0]));
    }
    while (waiting.length) {
      await Promise.all(waiting.splice(0, AT_ONCE).map(async (object) => {
        const stored = await putObject(server, copy(object, (key, value) => key === 'uid' ? newUids.get(value) ?? value : value));

        newUids.set(object.metadata.uid, stored.metadata.uid);
      }));
    }
  }
}

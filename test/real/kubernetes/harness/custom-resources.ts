import { setTimeout as sleep } from 'node:timers/promises';
import type { Kind } from '../../../../sandbox/store/kinds';
import type { ApiServer } from './api-server';

const DEFINITIONS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';
const ANY_FIELDS = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };

export function collectionPath({ group, apiVersion, plural }: Kind, namespace?: string): string {
  return `/${ group ? 'apis' : 'api' }/${ apiVersion }${ namespace ? `/namespaces/${ namespace }` : '' }/${ plural }`;
}

export async function isServed({ client }: ApiServer, kind: Kind): Promise<boolean> {
  return (await client.get(collectionPath(kind), { params: { limit: 1 }, validateStatus: null })).status === 200;
}

/** Creates or changes a CustomResourceDefinition, and waits until its kind is served. */
export async function defineKind(server: ApiServer, kind: Kind, schema: object = ANY_FIELDS): Promise<void> {
  const name = `${ kind.plural }.${ kind.group }`;
  const definition = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name },
    spec: {
      group: kind.group,
      scope: kind.namespaced ? 'Namespaced' : 'Cluster',
      names: { kind: kind.kind, plural: kind.plural },
      versions: [{ name: kind.version, served: true, storage: true, subresources: { status: {} }, schema: { openAPIV3Schema: schema } }],
    },
  };

  await server.client.patch(`${ DEFINITIONS }/${ name }?fieldManager=test`, definition, { headers: { 'Content-Type': 'application/apply-patch+yaml' } });
  while (!await isServed(server, kind)) {
    await sleep(100);
  }
}

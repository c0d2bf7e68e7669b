import { PLUGIN_NAMESPACE } from '../../../scripts/catalog/address';
import { describeKind } from '../../../sandbox/store/kinds';
import type { ApiServer } from '../kubernetes/harness/api-server';
import { collectionPath, defineKind } from '../kubernetes/harness/custom-resources';

const UI_PLUGIN = describeKind('catalog.cattle.io/v1', 'UIPlugin', true);

const object = (properties: object) => ({ type: 'object', properties });
const text = { type: 'string' };
const flag = { type: 'boolean', default: false };

/** Has the fields of Rancher's `UIPluginEntry` and no others. `compressedEndpoint` came in Rancher 2.11.1. */
export function defineUiPlugin(server: ApiServer, { compressedEndpoint = true } = {}): Promise<void> {
  const plugin = object({
    name: text,
    version: text,
    endpoint: text,
    ...(compressedEndpoint && { compressedEndpoint: text }),
    noCache: flag,
    noAuth: flag,
    metadata: { type: 'object', additionalProperties: text },
  });

  return defineKind(server, UI_PLUGIN, { ...object({ spec: object({ plugin }), status: object({}) }), required: ['spec'] });
}

/** The plugins in the one namespace that Rancher reads. */
export async function installedPlugins({ client }: ApiServer) {
  return (await client.get(collectionPath(UI_PLUGIN, PLUGIN_NAMESPACE))).data.items;
}

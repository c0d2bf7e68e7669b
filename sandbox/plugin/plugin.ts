import type { ServerResponse } from 'node:http';
import { contentType } from '../http/static-files';

/** A UIPlugin's `spec.plugin`. */
export interface PluginSpec {
  name: string;
  version: string;
  endpoint?: string;
  compressedEndpoint?: string;
  metadata?: Record<string, string>;
}

export interface Plugin {
  spec: PluginSpec;
  /** `fileName` is relative to the endpoint, such as `plugin/package.json`. */
  read(fileName: string): Buffer | undefined;
}

/** The plugin's part of the `entries` in /v1/uiplugins. */
export const indexEntry = ({ spec }: Plugin): Record<string, object> => ({ [spec.name]: { ...spec, CacheState: 'cached', Ready: true } });

/** Returns false for a path that is not the plugin's. */
export function servePluginFile(plugin: Plugin, urlPath: string, response: ServerResponse): boolean {
  const prefix = `/v1/uiplugins/${ plugin.spec.name }/${ plugin.spec.version }/`;

  if (!urlPath.startsWith(prefix)) {
    return false;
  }
  const content = plugin.read(urlPath.slice(prefix.length));

  response.writeHead(content ? 200 : 404, { 'content-type': contentType(urlPath), 'cache-control': 'no-store' }).end(content);

  return true;
}

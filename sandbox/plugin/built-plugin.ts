import fs from 'node:fs';
import path from 'node:path';
import manifest from '../../pkg/proxy-assistant/package.json' with { type: 'json' };
import { ROOT } from '../../scripts/project';
import { fileIn } from '../http/static-files';
import type { Plugin } from './plugin';

/** The bundle in dist-pkg. Files are read on each request, so a rebuild needs only a page reload. */
export function builtPlugin(): Plugin {
  const { name, version, rancher } = manifest;
  const folder = path.join(ROOT, 'dist-pkg', `${ name }-${ version }`);

  return {
    // The dashboard skips a plugin that has no endpoint.
    spec: { name, version, endpoint: `dist-pkg/${ name }-${ version }`, metadata: rancher.annotations },
    read(fileName) {
      const file = fileIn(folder, fileName.replace(/^plugin\//, ''));

      return file ? fs.readFileSync(file) : undefined;
    },
  };
}

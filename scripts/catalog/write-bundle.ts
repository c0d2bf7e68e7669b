import fs from 'node:fs';
import path from 'node:path';
import { bundlePath, type Extension } from './extension';
import { runTool, type Tools } from './tools';

function filesUnder(folder: string): string[] {
  return fs.readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, '/'))
    .sort();
}

/**
 * Writes the bundle in both forms that Rancher's plugin controller fetches: VERSION.tgz, which it unpacks as it is
 * and so must hold the folder VERSION; and single files, which it finds through VERSION/files.txt.
 */
export function writeBundle(extension: Extension, catalog: string, { tar }: Tools): void {
  const folder = path.join(catalog, bundlePath(extension));

  fs.rmSync(folder, { recursive: true, force: true });
  fs.cpSync(extension.bundleFolder, path.join(folder, 'plugin'), { recursive: true });
  fs.writeFileSync(path.join(folder, 'files.txt'), `${ filesUnder(folder).join('\n') }\n`);
  runTool(tar, '--format=ustar', '-czf', `${ folder }.tgz`, '-C', path.dirname(folder), extension.version);
}

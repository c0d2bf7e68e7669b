import path from 'node:path';
import manifest from '../../pkg/proxy-assistant/package.json';
import { ROOT } from '../project';

export const EXTENSION_SOURCE = path.join(ROOT, 'pkg', manifest.name);

/** One version of the extension, built. */
export interface Extension {
  name: string;
  version: string;
  description: string;
  annotations: Record<string, string>;
  bundleFolder: string;
}

export const BUILT_EXTENSION: Extension = {
  name: manifest.name,
  version: manifest.version,
  description: manifest.description,
  annotations: manifest.rancher.annotations,
  bundleFolder: path.join(ROOT, 'dist-pkg', `${ manifest.name }-${ manifest.version }`),
};

/** Where a version's files are, under the catalog's folder and under its address alike. */
export const bundlePath = ({ name, version }: Extension): string => `extensions/${ name }/${ version }`;
export const assetsPath = ({ name }: Extension): string => `assets/${ name }`;
export const iconPath = (extension: Extension): string => `${ assetsPath(extension) }/icon.svg`;

import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { assetsPath, type Extension, iconPath } from './extension';
import { runTool, type Tools } from './tools';
import { writeBundle } from './write-bundle';
import { writeChart } from './write-chart';

interface ChartVersion {
  version: string;
  icon: string;
}

/** Indexes the charts' folder alone, where Helm cannot take a compressed bundle for a chart. */
function writeIndex(extension: Extension, catalog: string, { helm }: Tools): ChartVersion[] {
  const charts = path.join(catalog, assetsPath(extension));
  const file = path.join(catalog, 'index.yaml');

  // A relative URL lets Rancher read the catalog from a web server or from a Git branch.
  runTool(helm, 'repo', 'index', charts, '--url', assetsPath(extension));
  fs.renameSync(path.join(charts, 'index.yaml'), file);
  const index: { entries: Record<string, ChartVersion[]> } = parse(fs.readFileSync(file, 'utf8'));

  return index.entries[extension.name] ?? [];
}

/**
 * Adds one version to the catalog in `folder`. Other versions stay, so that users can go back to them.
 * Returns those among them that were built for another address.
 */
export function writeCatalog(extension: Extension, address: string, folder: string, tools: Tools): string[] {
  writeBundle(extension, folder, tools);
  writeChart(extension, address, folder, tools);

  return writeIndex(extension, folder, tools)
    .filter(({ icon }) => icon !== `${ address }/${ iconPath(extension) }`)
    .map(({ version }) => version);
}

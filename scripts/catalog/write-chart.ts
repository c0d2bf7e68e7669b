import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { stringify } from 'yaml';
import { ROOT } from '../project';
import { PLUGIN_NAMESPACE } from './address';
import { assetsPath, bundlePath, type Extension, EXTENSION_SOURCE, iconPath } from './extension';
import { runTool, type Tools } from './tools';

function chartMetadata(extension: Extension, address: string): object {
  const { name, version, description } = extension;

  return {
    apiVersion: 'v2',
    type: 'application',
    name,
    version,
    appVersion: version,
    description,
    keywords: ['proxy', 'networking'],
    // Rancher fetches the icon over HTTP on the browser's behalf, so a data: URL would not show.
    icon: `${ address }/${ iconPath(extension) }`,
    // There is no `certified` annotation: without it, the card says "Third-Party".
    annotations: {
      'catalog.cattle.io/ui-component': 'plugins',
      'catalog.cattle.io/namespace': PLUGIN_NAMESPACE,
      'catalog.cattle.io/scope': 'management',
      'catalog.cattle.io/permits-os': 'linux,windows',
      ...extension.annotations,
    },
  };
}

/** Writes the packed chart and its icon. */
export function writeChart(extension: Extension, address: string, catalog: string, { helm }: Tools): void {
  const chart = fs.mkdtempSync(path.join(os.tmpdir(), 'proxy-assistant-chart-'));

  try {
    fs.cpSync(path.join(import.meta.dirname, 'chart'), chart, { recursive: true });
    fs.copyFileSync(path.join(EXTENSION_SOURCE, 'README.md'), path.join(chart, 'README.md'));
    fs.copyFileSync(path.join(ROOT, 'LICENSE'), path.join(chart, 'LICENSE'));
    fs.writeFileSync(path.join(chart, 'Chart.yaml'), stringify(chartMetadata(extension, address)));
    fs.writeFileSync(path.join(chart, 'values.yaml'), stringify({ plugin: { endpoint: `${ address }/${ bundlePath(extension) }` } }));
    runTool(helm, 'package', chart, '--destination', path.join(catalog, assetsPath(extension)));
  } finally {
    fs.rmSync(chart, { recursive: true });
  }
  fs.copyFileSync(path.join(EXTENSION_SOURCE, 'icon.svg'), path.join(catalog, iconPath(extension)));
}

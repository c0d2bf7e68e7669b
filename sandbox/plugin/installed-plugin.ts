// Follows pkg/controllers/dashboard/plugin/fscache.go in rancher/rancher.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Plugin, PluginSpec } from './plugin';

type Files = Map<string, Buffer>;

async function download(url: string): Promise<Buffer> {
  const response = await fetch(url).catch((error) => {
    throw new Error(`${ url } could not be reached: ${ error.cause?.message ?? error.message }`);
  });

  if (response.status !== 200) {
    throw new Error(`${ url } answered ${ response.status }`);
  }

  return Buffer.from(await response.arrayBuffer());
}

/** The archive holds one folder, named after the version. */
async function fromArchive(url: string, version: string): Promise<Files> {
  const input = await download(url);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'ui-plugin-'));

  try {
    execFileSync('tar', ['-xzf', '-', '-C', folder], { input, stdio: 'pipe' });
    const root = path.join(folder, version);
    const names = fs.readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((name) => fs.statSync(path.join(root, name)).isFile());

    return new Map(names.map((name) => [name, fs.readFileSync(path.join(root, name))]));
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

async function fromFileList(endpoint: string, version: string): Promise<Files> {
  const served = JSON.parse(String(await download(`${ endpoint }/plugin/package.json`))).version;

  if (served !== version) {
    throw new Error(`${ endpoint } serves version ${ served }, not ${ version }`);
  }
  const names = String(await download(`${ endpoint }/files.txt`)).split('\n').filter(Boolean);

  return new Map(await Promise.all(names.map(async (name) => [name, await download(`${ endpoint }/${ name }`)] as const)));
}

/** Caches a UIPlugin's files as Rancher does: from the archive if it can (since 2.11.1), else one by one. */
export async function installedPlugin(spec: PluginSpec, readsArchives: boolean): Promise<Plugin> {
  const sources = [[readsArchives && spec.compressedEndpoint, fromArchive], [spec.endpoint, fromFileList]] as const;
  const failures: string[] = [];

  for (const [url, load] of sources) {
    const files = url && await load(url, spec.version).catch((error) => void failures.push(error.message));

    if (files) {
      return { spec, read: (name) => files.get(name) };
    }
  }
  throw new Error(`The plugin ${ spec.name } could not be cached: ${ failures.join('; ') || 'it names no endpoint' }.`);
}

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { listen } from '~/sandbox/http/listen';
import { sandboxClient } from './client';

/** A catalog whose archive and loose files differ, to tell which one was read. */
async function serveCatalog(): Promise<string> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'catalog-'));

  fs.mkdirSync(path.join(folder, '1.0.0/plugin'), { recursive: true });
  fs.writeFileSync(path.join(folder, '1.0.0/plugin/entry.js'), 'from the archive');
  const files = {
    '/1.0.0.tgz': execFileSync('tar', ['-czf', '-', '-C', folder, '1.0.0']),
    '/1.0.0/files.txt': 'plugin/entry.js\n',
    '/1.0.0/plugin/package.json': '{"version":"1.0.0"}',
    '/1.0.0/plugin/entry.js': 'from the file list',
  };
  const server = await listen(http.createServer(({ url }, response) => response.writeHead(files[url] ? 200 : 404).end(files[url])));

  fs.rmSync(folder, { recursive: true });
  onTestFinished(server.stop);

  return server.url;
}

const uiPlugin = (url: string, archive: string, version = '1.0.0') => ({ spec: { plugin: { name: 'demo', version, endpoint: `${ url }/1.0.0`, compressedEndpoint: `${ url }/${ archive }` } } });

it.each([
  ['v2.15.0', '1.0.0.tgz', 'from the archive'],
  ['v2.15.0', 'absent.tgz', 'from the file list'],
  ['v2.11.0', '1.0.0.tgz', 'from the file list'],
])('on %s with %s, serves the plugin %s', async (rancherVersion, archive, expected) => {
  const { get } = await sandboxClient({ rancherVersion, uiPlugin: uiPlugin(await serveCatalog(), archive) });

  expect(Object.keys((await get('/v1/uiplugins')).json.entries)).toEqual(['demo']);
  expect((await get('/v1/uiplugins/demo/1.0.0/plugin/entry.js')).text).toBe(expected);
});

it('says why neither endpoint worked', async () => {
  await expect(sandboxClient({ uiPlugin: uiPlugin(await serveCatalog(), 'absent.tgz', '2.0.0') })).rejects.toThrow(/absent\.tgz answered 404; .* serves version 1\.0\.0, not 2\.0\.0/);
});

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import semver from 'semver';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { BUILT_EXTENSION, EXTENSION_SOURCE } from '~/scripts/catalog/extension';
import { findTools } from '~/scripts/catalog/tools';
import { writeCatalog } from '~/scripts/catalog/write-catalog';
import { RELEASES } from '~/scripts/compat/releases';
import { npmRunPackage } from './commands';
import { startWebServer, type WebServer } from './web-server';

const { version } = BUILT_EXTENSION;

let web: WebServer;

const charts = () => parse(fs.readFileSync(path.join(web.folder, 'index.yaml'), 'utf8')).entries['proxy-assistant'];
const tar = (...args: string[]) => execFileSync('tar', args, { cwd: web.folder, encoding: 'utf8' });
const lines = (text: string) => text.trim().split('\n');

async function download(url: string) {
  const response = await fetch(url);

  expect(response.status, url).toBe(200);

  return response.text();
}

beforeEach(async () => {
  web = await startWebServer();
});

afterEach(() => web.stop());

describe('the catalog', () => {
  beforeEach(() => npmRunPackage([`${ web.address }/`, '--out', web.folder]));

  it('has a third-party card whose icon and README come from the same server', async () => {
    const [card] = charts();

    expect(card.annotations).toMatchObject({ 'catalog.cattle.io/ui-component': 'plugins', 'catalog.cattle.io/display-name': 'Proxy Assistant' });
    expect(card.annotations).not.toHaveProperty(['catalog.cattle.io/certified']);
    expect(await download(card.icon)).toBe(fs.readFileSync(path.join(EXTENSION_SOURCE, 'icon.svg'), 'utf8'));
    expect(tar('-xzOf', card.urls[0], 'proxy-assistant/README.md')).toMatch(/^# Proxy Assistant/);
  });

  it('offers itself to every Rancher that test:compat covers, and not to 2.10', () => {
    const range = charts()[0].annotations['catalog.cattle.io/rancher-version'];

    expect(RELEASES.filter(({ rancher }) => !semver.satisfies(rancher, range))).toEqual([]);
    expect(semver.satisfies('2.10.11', range)).toBe(false);
  });

  it('has the files that Rancher fetches one by one', async () => {
    const endpoint = `${ web.address }/extensions/proxy-assistant/${ version }`;
    const files = lines(await download(`${ endpoint }/files.txt`));

    expect(JSON.parse(await download(`${ endpoint }/plugin/package.json`)).version).toBe(version);
    expect(files).toContain(`plugin/proxy-assistant-${ version }.umd.min.js`);
    // Rancher refuses the whole list for one such name.
    expect(files.filter((file) => /^[/\\.]|\.\./.test(file))).toEqual([]);
    await Promise.all(files.map((file) => download(`${ endpoint }/${ file }`)));
  });

  it('has the same files in an archive that Rancher can unpack: no links, and each folder before its files', () => {
    const archive = `extensions/proxy-assistant/${ version }.tgz`;
    const names = lines(tar('-tzf', archive));
    const listed = lines(fs.readFileSync(path.join(web.folder, `extensions/proxy-assistant/${ version }/files.txt`), 'utf8'));

    expect(names.filter((name) => !name.endsWith('/')).sort()).toEqual(['files.txt', ...listed].map((file) => `${ version }/${ file }`));
    expect(names.filter((name, at) => !names.slice(0, at).includes(`${ path.dirname(name) }/`))).toEqual([`${ version }/`]);
    expect(lines(tar('-tvzf', archive)).filter((line) => !/^[-d]/.test(line))).toEqual([]);
  });
});

describe('npm run package', () => {
  it('keeps earlier versions, and says when they point at another address', async () => {
    writeCatalog({ ...BUILT_EXTENSION, version: '0.0.1' }, 'https://old.example.com', web.folder, findTools());
    const { stderr } = await npmRunPackage([web.address, '--out', web.folder]);

    expect(charts().map((chart) => chart.version)).toEqual([version, '0.0.1']);
    expect(stderr).toContain('also holds 0.0.1, built for another address');
  });

  it('writes an image context for the Service that Rancher creates on import', async () => {
    await npmRunPackage(['--image', '--out', web.folder]);
    const copied = [...fs.readFileSync(path.join(web.folder, 'Dockerfile'), 'utf8').matchAll(/^COPY (\S+)/gm)].map((match) => match[1]);

    expect([...copied, 'Dockerfile'].sort()).toEqual(fs.readdirSync(web.folder).sort());
    expect(parse(tar('-xzOf', charts()[0].urls[0], 'proxy-assistant/values.yaml')).plugin.endpoint)
      .toBe(`http://ui-extension-proxy-assistant-svc.cattle-ui-plugin-system.svc:8080/extensions/proxy-assistant/${ version }`);
  });

  it.each([
    [[], 'Give the address'],
    [['files.example.com/catalog'], 'http:// or https://'],
    [['https://'], 'http:// or https://'],
    [['https://bob:hunter2@files.example.com'], 'no user name or password'],
    [['https://files.example.com/?token=hunter2'], 'no ? or #'],
    [['https://files.example.com', '--image'], 'not both'],
  ])('refuses %j and writes nothing', async (args, message) => {
    const failure = await npmRunPackage([...args, '--out', web.folder]).catch((error) => error);

    expect(failure).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
    expect(failure.stderr).not.toContain('hunter2');
    expect(fs.readdirSync(web.folder)).toEqual([]);
  });

  it('names Helm when it can neither find nor get it', async () => {
    await expect(npmRunPackage([web.address, '--out', web.folder], { PATH: web.folder })).rejects.toThrow('helm is not on the PATH');
  });
});

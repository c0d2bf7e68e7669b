import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { BUILT_EXTENSION } from '~/scripts/catalog/extension';
import { findTools, HELM_PACKAGE } from '~/scripts/catalog/tools';
import { writeCatalog } from '~/scripts/catalog/write-catalog';
import { type ApiServer, startApiServer } from '../kubernetes/harness/api-server';
import { helmFor, npmRunPackage } from './commands';
import { defineUiPlugin, installedPlugins } from './ui-plugin-kind';
import { startWebServer, type WebServer } from './web-server';

const CHART = ['proxy-assistant', 'internal/proxy-assistant', '--namespace', 'cattle-ui-plugin-system', '--create-namespace'];
const { version } = BUILT_EXTENSION;

let server: ApiServer;
let web: WebServer;

beforeAll(async () => {
  [server, web] = await Promise.all([startApiServer(), startWebServer()]);
  writeCatalog({ ...BUILT_EXTENSION, version: '0.0.1' }, web.address, web.folder, findTools());
  await npmRunPackage([web.address, '--out', web.folder]);
});

afterAll(() => Promise.all([server?.stop(), web?.stop()]));

describe.each(['kubernetes-helm=3.15.1', HELM_PACKAGE])('%s', (helmPackage) => {
  let helm: ReturnType<typeof helmFor>;

  const installed = async () => (await installedPlugins(server)).map((plugin) => plugin.spec.plugin);
  const uninstall = () => helm('uninstall', 'proxy-assistant', '--namespace', 'cattle-ui-plugin-system');

  beforeAll(async () => {
    helm = helmFor(server, helmPackage);
    await helm('repo', 'add', 'internal', web.address);
  });

  it('finds nothing to lint in the chart', async () => {
    expect(await helm('lint', '--strict', `${ web.folder }/assets/proxy-assistant/proxy-assistant-${ version }.tgz`)).toContain('0 chart(s) failed');
  });

  it('installs, upgrades and uninstalls', async () => {
    await defineUiPlugin(server);
    await helm('install', ...CHART, '--version', '0.0.1');
    expect(await installed()).toMatchObject([{ version: '0.0.1', endpoint: `${ web.address }/extensions/proxy-assistant/0.0.1` }]);

    await helm('upgrade', ...CHART);
    expect(await installed()).toEqual([{
      name: 'proxy-assistant',
      version,
      endpoint: `${ web.address }/extensions/proxy-assistant/${ version }`,
      compressedEndpoint: `${ web.address }/extensions/proxy-assistant/${ version }.tgz`,
      noAuth: false,
      noCache: false,
      metadata: {
        'catalog.cattle.io/display-name': 'Proxy Assistant',
        'catalog.cattle.io/rancher-version': '>= 2.11.0',
        'catalog.cattle.io/ui-extensions-version': '>= 3.0.0 < 4.0.0',
      },
    }]);

    await uninstall();
    expect(await installed()).toEqual([]);
  });

  it('moves both endpoints to a mirror with one value', async () => {
    await defineUiPlugin(server);
    await helm('install', ...CHART, '--set-string', 'plugin.endpoint=https://mirror.example.com/1.0/');
    expect(await installed()).toMatchObject([{ endpoint: 'https://mirror.example.com/1.0', compressedEndpoint: 'https://mirror.example.com/1.0.tgz' }]);
    await uninstall();
  });

  it('installs on Rancher 2.11.0, whose UIPlugin has no compressed endpoint', async () => {
    await defineUiPlugin(server, { compressedEndpoint: false });
    await helm('install', ...CHART);
    expect(await installed()).toMatchObject([{ version }]);
    expect(await helm('get', 'manifest', 'proxy-assistant', '--namespace', 'cattle-ui-plugin-system')).not.toContain('compressedEndpoint');
    await uninstall();
  });
});

import { HELM_PACKAGE } from '../../../scripts/catalog/tools';
import { expect, test as base } from '../../browser/fixtures';
import { mainJourney } from '../../browser/journeys/main-journey';
import { startApiServer } from '../kubernetes/harness/api-server';
import { helmFor, npmRunPackage } from './commands';
import { defineUiPlugin, installedPlugins } from './ui-plugin-kind';
import { startWebServer, type WebServer } from './web-server';

/** Packages the extension, installs it with Helm, and returns the UIPlugin that Kubernetes stored. */
async function installFrom(web: WebServer) {
  const server = await startApiServer();

  try {
    const helm = helmFor(server, HELM_PACKAGE);

    await npmRunPackage([web.address, '--out', web.folder]);
    await defineUiPlugin(server);
    await helm('repo', 'add', 'internal', web.address);
    await helm('install', 'proxy-assistant', 'internal/proxy-assistant', '--namespace', 'cattle-ui-plugin-system', '--create-namespace');

    return (await installedPlugins(server))[0];
  } finally {
    await server.stop();
  }
}

const test = base.extend<{ web: WebServer }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async web({}, use) {
    const web = await startWebServer();

    await use(web);
    web.stop();
  },
  sandboxOptions: async ({ web }, use) => use({ uiPlugin: await installFrom(web) }),
});

test('the main journey runs on the bundle that the installed UIPlugin names', async ({ page, sandbox, dashboard, web }) => {
  expect(web.served.filter((file) => file.startsWith('extensions/'))).toEqual([expect.stringMatching(/\.tgz$/)]);

  await mainJourney({ page, sandbox, dashboard });
});

import manifest from '../../pkg/proxy-assistant/package.json';
import { deleteIfPresent, rancherRequest, uniqueName, waitForRancher, waitUntilGone } from './rancher-api';

const ID = 'cattle-ui-plugin-system/proxy-assistant';
const APP = `/v1/catalog.cattle.io.apps/${ ID }`;
const UI_PLUGIN = `/v1/catalog.cattle.io.uiplugins/${ ID }`;
const REPOSITORIES = '/v1/catalog.cattle.io.clusterrepos';

export function isInstalled(): Cypress.Chainable<boolean> {
  return rancherRequest('GET', UI_PLUGIN, { failOnStatusCode: false }).then(({ status }) => status === 200);
}

export function waitUntilCached(): void {
  waitForRancher<{ status?: { cacheState?: string } }>(UI_PLUGIN, ({ body }) => body.status?.cacheState === 'cached');
}

/** The catalog at TEST_CATALOG_URL, as a repository of this run's own. */
export class Catalog {
  private readonly name = uniqueName('catalog');
  private readonly path = `${ REPOSITORIES }/${ this.name }`;
  private isAdded = false;

  add(): void {
    cy.env<{ catalogUrl?: string }>(['catalogUrl']).then(({ catalogUrl }) => {
      if (!catalogUrl) {
        throw new Error('The extension is not installed. Set TEST_CATALOG_URL to the address of its catalog. See docs/testing.md.');
      }
      this.isAdded = true;
      rancherRequest('POST', REPOSITORIES, { body: { type: 'catalog.cattle.io.clusterrepo', metadata: { name: this.name }, spec: { url: catalogUrl } } });
      waitForRancher<{ status?: { indexConfigMapName?: string } }>(this.path, ({ body }) => !!body.status?.indexConfigMapName);
    });
  }

  /** Sends what the Extensions page sends. */
  install(): void {
    const chart = { chartName: 'proxy-assistant', releaseName: 'proxy-assistant', version: manifest.version, values: {} };

    rancherRequest('POST', `${ this.path }?action=install`, { body: { namespace: 'cattle-ui-plugin-system', charts: [chart] } });
    waitUntilCached();
  }

  /** Removes the repository and the extension, if this run added them. */
  remove(): void {
    if (this.isAdded) {
      cy.login();
      rancherRequest('POST', `${ APP }?action=uninstall`, { body: {}, failOnStatusCode: false });
      waitUntilGone(UI_PLUGIN);
      deleteIfPresent(this.path);
    }
  }
}

/** Gives a spec a logged-in user and the extension. One that was installed before is used as it is, and stays. */
export function useExtension(): void {
  const catalog = new Catalog();

  before(() => {
    cy.login();
    isInstalled().then((installed) => {
      if (!installed) {
        catalog.add();
        catalog.install();
      }
    });
  });
  beforeEach(() => cy.login());
  after(() => catalog.remove());
}

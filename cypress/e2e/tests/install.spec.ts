import { PANEL, TAB_NAMES } from '../../../test/selectors/panel';
import { Catalog, isInstalled, waitUntilCached } from '../../support/extension';
import { ClusterPagesPo } from '../po/cluster-pages.po';
import { ExtensionsPagePo } from '../po/extensions-page.po';

describe('Installing from the catalog', () => {
  const catalog = new Catalog();
  const extensions = new ExtensionsPagePo();
  const pages = new ClusterPagesPo();

  before(function () {
    cy.login();
    // An installation that this run did not make is not ours to remove.
    isInstalled().then((installed) => installed ? this.skip() : catalog.add());
  });
  beforeEach(() => cy.login());
  after(() => catalog.remove());

  it('offers a third-party card with its icon and README', () => {
    extensions.goTo('available');
    extensions.card().should('contain', 'Third-Party');
    extensions.card().find<HTMLImageElement>('img').should((icon) => {
      expect(icon[0]?.src).to.contain('link=icon');
      expect(icon[0]?.naturalWidth).to.be.greaterThan(0);
    });
    extensions.openDetails().should('contain', 'behind a corporate proxy');
  });

  it('adds the Proxy tab to the cluster wizard', () => {
    extensions.goTo('available');
    extensions.install();
    waitUntilCached();

    pages.goToCreate('never-saved');
    pages.openTab(TAB_NAMES.wizard);
    cy.getId(PANEL.panel).should('be.visible');
  });
});

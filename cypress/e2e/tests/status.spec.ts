import { TAB_NAMES } from '../../../test/selectors/panel';
import { status } from '../../../test/selectors/status';
import { useExtension } from '../../support/extension';
import { rancherRequest } from '../../support/rancher-api';
import { ClusterPagesPo } from '../po/cluster-pages.po';

// Every Rancher has the local cluster, and this spec only reads it.
describe('The status tab of the local cluster', () => {
  const pages = new ClusterPagesPo();
  const row = (name: string) => cy.get(`[data-testid="${ status.row }"][data-name="${ name }"]`);

  useExtension();
  beforeEach(() => {
    pages.goToDetail('local');
    pages.openTab(TAB_NAMES.detail);
    cy.getId(status.verdict, { timeout: 90_000 }).should('have.attr', 'data-loading', 'false');
  });

  it('reads every source, and watches them through Rancher\'s proxy', () => {
    cy.getId(status.live).should('be.visible');
    cy.getId(status.unread).should('not.exist');
  });

  it('has a row for a node that Kubernetes lists', () => {
    rancherRequest<{ items: { metadata: { name: string } }[] }>('GET', '/k8s/clusters/local/api/v1/nodes?limit=1')
      .its('body.items.0.metadata.name')
      .then((name: string) => row(name).should('exist'));
  });
});

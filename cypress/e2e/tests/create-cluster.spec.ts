import { PANEL, TAB_NAMES } from '../../../test/selectors/panel';
import { status } from '../../../test/selectors/status';
import { CLUSTERS, useClusterName } from '../../support/clusters';
import { useExtension } from '../../support/extension';
import { ClusterPagesPo } from '../po/cluster-pages.po';
import { ProxyPanelPo } from '../po/proxy-panel.po';

const PROXY_URL = 'http://bob:pa%24word@proxy.example.com:3128';

describe('Creating a proxied cluster', () => {
  const name = useClusterName('wizard');
  const pages = new ClusterPagesPo();
  const panel = new ProxyPanelPo();

  useExtension();

  it('holds a broken configuration, fixes it, and previews the command that Rancher then shows', () => {
    cy.intercept('POST', `${ CLUSTERS }*`).as('create');
    pages.goToCreate(name);
    pages.openTab(TAB_NAMES.wizard);
    panel.setAddress('htp://bob:pa$word@proxy.example.com:3128');
    cy.getId(PANEL.saveHold).should('be.visible');
    pages.saveButton().should('be.disabled');

    panel.applyFix('scheme');
    panel.applyFix('shell');
    panel.setNodeNetwork('10.0.0.0/16');
    panel.errors().should('not.exist');

    panel.command().should('not.contain', 'pa%24word');
    panel.revealCommand();
    panel.command().should('contain', PROXY_URL).then((preview) => {
      const [previewed, placeholder] = [preview.text(), preview.find('mark').text()];

      pages.saveButton().click();
      cy.wait('@create').its('request.body.spec.agentEnvVars').should('deep.include', { name: 'HTTPS_PROXY', value: PROXY_URL });
      pages.openTab('registration');
      pages.registrationCommand().then((command) => {
        expect(command).to.equal(previewed.replace(placeholder, command.match(/--token (\w+)/)?.[1] ?? ''));
      });
    });

    // No node has joined, so nothing can be confirmed.
    pages.openTab(TAB_NAMES.detail);
    cy.getId(status.verdict, { timeout: 90_000 }).should('have.attr', 'data-loading', 'false').invoke('attr', 'data-verdict').should('be.oneOf', ['incomplete', 'in-progress']);
    cy.getId(status.unread).should('be.visible');
  });
});

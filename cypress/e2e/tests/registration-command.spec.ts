import { TAB_NAMES, TOOLS } from '../../../test/selectors/panel';
import { createCluster, type RegistrationToken, registrationToken, useClusterName } from '../../support/clusters';
import { useExtension } from '../../support/extension';
import { ClusterPagesPo } from '../po/cluster-pages.po';
import { ProxyPanelPo } from '../po/proxy-panel.po';

const VARIABLES = [
  { name: 'HTTP_PROXY', value: 'http://bob:pa%24word@proxy.example.com:3128' },
  { name: 'HTTPS_PROXY', value: 'http://bob:pa%24word@proxy.example.com:3128' },
  { name: 'NO_PROXY', value: 'localhost,127.0.0.0/8,10.0.0.0/8,.svc,.cluster.local' },
  { name: 'GREETING', value: 'two words' },
];

/** What to click, and Rancher's text for that choice. The dashboard appends the roles to a Linux command. */
const CASES: [string[], (token: RegistrationToken) => string][] = [
  [[], (token) => `${ token.nodeCommand } --etcd --controlplane --worker`],
  [['Insecure'], (token) => `${ token.insecureNodeCommand } --etcd --controlplane --worker`],
  [['Windows'], (token) => token.windowsNodeCommand],
  [['Windows', 'Insecure'], (token) => token.insecureWindowsNodeCommand],
];

describe('The preview of a saved cluster', () => {
  const name = useClusterName('preview');
  const pages = new ClusterPagesPo();
  const panel = new ProxyPanelPo();

  useExtension();
  before(() => createCluster(name, VARIABLES));

  CASES.forEach(([choices, expected]) => {
    it(`equals Rancher's own command: ${ choices.join(', ') || 'Linux' }`, () => {
      registrationToken(name).then((token) => {
        pages.goToDetail(name);
        pages.openTab(TAB_NAMES.detail);
        panel.choose('Registration command');
        choices.forEach((choice) => panel.choose(choice));
        panel.command().should('be.visible');
        cy.getId(TOOLS.tokenNote).should('not.exist');
        panel.command().should('not.contain', token.token);

        panel.revealCommand();
        panel.command().should('have.text', expected(token));
      });
    });
  });
});

const CLUSTERS = '/c/_/manager/provisioning.cattle.io.cluster';

/** Rancher's cluster wizard and cluster detail page. */
export class ClusterPagesPo {
  goToCreate(name: string): void {
    cy.visit(`${ CLUSTERS }/create?type=custom`);
    cy.get('input[placeholder="A unique name for the cluster"]').type(name);
  }

  goToDetail(name: string): void {
    cy.visit(`${ CLUSTERS }/${ name === 'local' ? 'fleet-local' : 'fleet-default' }/${ name }`);
  }

  openTab(name: string): void {
    cy.getId(`btn-${ name }`).click();
  }

  saveButton(): Cypress.Chainable<JQuery<HTMLElement>> {
    return cy.getId('rke2-custom-create-save');
  }

  /** The Linux command on the stock Registration tab. */
  registrationCommand(): Cypress.Chainable<string> {
    return cy.contains('code', '--token').invoke('text').then((text) => text.trim());
  }
}

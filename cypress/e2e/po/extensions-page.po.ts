const TITLE = 'Proxy Assistant';
const HELM_TIMEOUT = { timeout: 300_000 };

/** Rancher's Extensions page, as it is in 2.15. */
export class ExtensionsPagePo {
  goTo(tab: 'available' | 'installed'): void {
    cy.visit(`/c/local/uiplugins#${ tab }`);
  }

  card(): Cypress.Chainable<JQuery<HTMLElement>> {
    return cy.contains('[data-testid="item-card-header-title"]', TITLE).closest('.item-card');
  }

  openDetails(): Cypress.Chainable<JQuery<HTMLElement>> {
    this.card().click();

    return cy.getId('extension-details');
  }

  install(): void {
    this.openDetails().contains('button', 'Install').click();
    cy.getId('install-ext-modal-install-btn').click();
    cy.getId('extension-reload-banner-reload-btn', HELM_TIMEOUT).click();
  }
}

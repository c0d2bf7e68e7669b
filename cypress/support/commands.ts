// Named like the commands of Rancher's own suites.

declare global {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- Cypress declares its commands in one
  namespace Cypress {
    interface Chainable {
      /** Logs in as the local user in TEST_USERNAME and TEST_PASSWORD, once for all specs. */
      login(): Chainable<null>;
      getId(testId: string, options?: Partial<Timeoutable>): Chainable<JQuery<HTMLElement>>;
    }
  }
}

Cypress.Commands.add('getId', (testId, options) => cy.get(`[data-testid="${ testId }"]`, options));

Cypress.Commands.add('login', () => cy.session('rancher', () => {
  cy.env<{ username: string; password?: string }>(['username', 'password']).then(({ username, password }) => {
    if (!password) {
      throw new Error('Set TEST_PASSWORD to the password of a local Rancher administrator. See docs/testing.md.');
    }
    cy.visit('/auth/login?local');
    cy.getId('local-login-username').type(username);
    cy.getId('local-login-password').find('input').type(password, { log: false, parseSpecialCharSequences: false });
    cy.getId('login-submit').click();
    cy.location('pathname').should('not.contain', '/auth/');
  });
}, { cacheAcrossSpecs: true }));

export {};

const POLL_INTERVAL_MS = 2_000;
const POLL_LIMIT = 150;

/** Calls Rancher's API as the user who is logged in. `path` starts at the server's root, above /dashboard. */
export function rancherRequest<Body>(method: string, path: string, options: Partial<Cypress.RequestOptions> = {}): Cypress.Chainable<Cypress.Response<Body>> {
  const url = new URL(path, Cypress.config('baseUrl') ?? undefined).href;

  return cy.getCookie('CSRF').then((cookie) => cy.request<Body>({ method, url, headers: { Accept: 'application/json', 'X-Api-Csrf': cookie?.value }, ...options }));
}

/** Asks until the reply is as wanted, for five minutes at most. */
export function waitForRancher<Body>(path: string, isDone: (reply: Cypress.Response<Body>) => boolean, attempt: number = 1): void {
  rancherRequest<Body>('GET', path, { failOnStatusCode: false, log: false }).then((reply) => {
    if (!isDone(reply)) {
      expect(attempt, `attempts at ${ path }`).to.be.lessThan(POLL_LIMIT);
      cy.wait(POLL_INTERVAL_MS, { log: false });
      waitForRancher(path, isDone, attempt + 1);
    }
  });
}

export function waitUntilGone(path: string): void {
  waitForRancher(path, ({ status }) => status === 404);
}

/** For clean-up: a test that failed early may not have created the object. */
export function deleteIfPresent(path: string): void {
  rancherRequest('DELETE', path, { failOnStatusCode: false }).its('status').should('be.oneOf', [200, 202, 204, 404]);
  waitUntilGone(path);
}

/** A name that no one else's object has, so that clean-up deletes only ours. */
export const uniqueName = (subject: string): string => `e2e-proxy-${ subject }-${ Date.now().toString(36) }`;

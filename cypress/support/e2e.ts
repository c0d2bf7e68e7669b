import './commands';

// The stock dashboard throws now and then. Only an error from an extension's bundle fails a test.
Cypress.on('uncaught:exception', (error) => error.stack?.includes('/uiplugins/') ?? false);

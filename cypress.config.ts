import { defineConfig } from 'cypress';

// The variables have the names that Rancher's own suites use. See docs/testing.md.
const { TEST_BASE_URL = 'https://localhost/dashboard', TEST_USERNAME = 'admin', TEST_PASSWORD, TEST_CATALOG_URL } = process.env;

export default defineConfig({
  defaultCommandTimeout: 30_000,
  viewportWidth: 1280,
  viewportHeight: 900,
  env: { username: TEST_USERNAME, password: TEST_PASSWORD, catalogUrl: TEST_CATALOG_URL },
  e2e: {
    baseUrl: TEST_BASE_URL.replace(/\/+$/, ''),
    specPattern: 'cypress/e2e/tests/**/*.spec.ts',
    supportFile: 'cypress/support/e2e.ts',
  },
});

import { defineConfig } from '@playwright/test';
import browserTests from '../../playwright.config';

export default defineConfig({
  ...browserTests,
  testDir: '.',
  testMatch: '**/*.spec.ts',
  outputDir: '../../test-results/real',
  // These install and start real servers, so they get longer and run one at a time.
  fullyParallel: false,
  workers: 1,
  timeout: 600_000,
});

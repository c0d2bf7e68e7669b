import { defineConfig } from '@playwright/test';
import './scripts/setup/sh-imports.js';
import { launchOptions } from './test/browser/fixtures/chromium';

export default defineConfig({
  testDir: 'test/browser',
  // Each test has its own sandbox, and a dashboard keeps two cores busy.
  fullyParallel: true,
  workers: '50%',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: !!process.env.CI,
  reporter: 'list',
  use: {
    launchOptions: launchOptions(),
    viewport: { width: 1280, height: 900 },
    actionTimeout: 30_000,
    permissions: ['clipboard-read', 'clipboard-write'],
    screenshot: 'only-on-failure',
  },
});

import { startGateway } from '../../sandbox/gateway/start-gateway';
import { TLS } from '../fixtures/tls';
import { expect, test } from './fixtures';
import { Dashboard } from './fixtures/dashboard';

// The user's own Rancher: HTTPS from a private CA, a login, and no extension installed.
test.use({ sandboxOptions: { tls: TLS, password: 'correct horse', extension: false } });

test('through the gateway, a user signs in, gets the extension, sees live changes and saves', async ({ page, sandbox }) => {
  const gateway = await startGateway({ api: sandbox.url, ca: TLS.cert });
  const dashboard = new Dashboard(page, sandbox, gateway.url);

  try {
    await dashboard.goto('/');
    await page.getByTestId('local-login-username').fill('sandbox');
    await page.getByTestId('local-login-password').locator('input').fill('correct horse');
    await page.getByTestId('login-submit').click();
    await page.waitForURL('**/home');

    await dashboard.openDetail('healthy', 'proxy-status');
    sandbox.cluster('healthy').setEnv([]);
    await expect(page.getByText('Updating').first()).toBeVisible();

    await dashboard.openEdit('k3s');
    await dashboard.saveButton.click();
    await expect.poll(() => sandbox.requests.find(({ method, path }) => method === 'PUT' && path.endsWith('/k3s'))?.status).toBe(200);
  } finally {
    await gateway.stop();
  }
});

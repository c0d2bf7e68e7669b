import { expect, test } from './fixtures';

test('a cluster made in the stock wizard gets a registration command, and then machines', async ({ page, dashboard, sandbox }) => {
  await dashboard.openCreate({ name: 'demo' });
  await expect(page.getByText(/^Sandbox:/)).toBeVisible();
  await dashboard.saveButton.click();
  await dashboard.openTab('registration');
  await expect(page.locator('code', { hasText: 'system-agent-install.sh' }).first()).toContainText(/--token \w{54} --ca-checksum [\da-f]{64} --etcd/);

  sandbox.cluster('demo').finishRollout();
  await dashboard.openTab('machine-pools');
  await expect(page.getByRole('row', { name: /Running.*demo-worker-2/ })).toBeVisible();
});

test.describe('for a cluster owner, in the dark theme', () => {
  test.use({ sandboxOptions: { role: 'owner', theme: 'dark' } });

  test('a node-driver cluster can be saved', async ({ page, dashboard, sandbox }) => {
    await dashboard.openCreate({ name: 'cloud', type: 'digitalocean' });
    await expect(page.locator('body')).toHaveClass(/theme-dark/);
    await expect(page.getByText('New York 3')).toBeVisible();
    await dashboard.saveButton.click();
    await expect(page.getByRole('row', { name: /Updating.*cloud/ })).toBeVisible();
    expect(sandbox.cluster('cloud').type).toBe('node-driver');
  });
});

test('the harness notices each way in which the extension can fail', async ({ page, dashboard, extensionErrors }) => {
  const faultyPlugin = (id: string) => `window['${ id }'] = { default(plugin) {
    console.error('planted: logged');
    setTimeout(() => { throw new Error('planted: thrown'); });
    Promise.reject(new Error('planted: rejected'));
    plugin.addTab('tab', { resource: ['provisioning.cattle.io.cluster'] }, {
      name: 'faulty', label: 'Faulty', component: async () => ({ render() { throw new Error('planted: caught by Vue'); } }),
    });
  } };`;

  await page.route('**/uiplugins/**/*.umd.min.js', (route) => route.fulfill({ body: faultyPlugin(route.request().url().match(/([^/]+)\.umd\.min\.js/)[1]) }));
  await dashboard.openDetail('healthy');
  await expect.poll(() => new Set(extensionErrors.map((text) => text.match(/planted: (caught by Vue|\w+)/)?.[1]))).toEqual(new Set(['logged', 'thrown', 'rejected', 'caught by Vue']));
  await page.close();
  extensionErrors.length = 0;
});

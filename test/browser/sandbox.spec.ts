import { expect, test } from './fixtures';

test('a cluster made in the stock wizard gets its registration command', async ({ page, dashboard }) => {
  await dashboard.openCreate({ name: 'demo', tab: 'agentEnv' });
  await expect(page.getByText(/^Sandbox:/)).toBeVisible();
  await dashboard.saveButton.click();
  await dashboard.openTab('registration');
  await expect(page.locator('code', { hasText: 'system-agent-install.sh' }).first()).toContainText(/--token \w{54} --ca-checksum [\da-f]{64} --etcd/);
  await dashboard.openTab('proxy-status');
  await dashboard.screenshot('sandbox');
});

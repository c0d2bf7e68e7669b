import { overview, OVERVIEW_PATH } from '../selectors/overview';
import { PANEL } from '../selectors/panel';
import { profiles, PROFILES_PATH } from '../selectors/profiles';
import { expect, test } from './fixtures';

test.use({ sandboxOptions: { demoClusters: false } });

test('an administrator writes a profile, and an owner creates a cluster from it by typing only the password', async ({ page, dashboard, sandbox }) => {
  const part = (id: string) => page.getByTestId(id);
  const pageSelector = `[data-testid=${ profiles.page }]`;

  sandbox.addCluster({ name: 'older', env: [] });
  await dashboard.goto(`/dashboard${ PROFILES_PATH }`);
  await part(profiles.create).click();
  await part(profiles.name).fill('dc1');
  await part(profiles.address).fill('http://proxy.dc1.example.com:3128');
  await part(profiles.username).fill('svc-k8s');
  await part(profiles.password).fill('hunter2');
  await part(PANEL.newEntry).fill('.corp.example');
  await part(profiles.networks).fill('172.20.8.0/22');
  await part(profiles.scope).selectOption('all');
  await dashboard.expectAccessible(pageSelector);
  await part(profiles.confirm).click();
  await expect(part(profiles.setup)).toContainText('RoleBinding');
  await part(profiles.confirm).click();
  await expect(part(profiles.row)).toContainText('1 cluster');
  await dashboard.expectAccessible(pageSelector);

  await part(profiles.row).getByRole('link').click();
  await expect(page).toHaveURL(new RegExp(OVERVIEW_PATH));
  await expect(part(overview.cluster)).toHaveText(['older']);
  await part(overview.cluster).click();
  await expect(page.locator('[data-testid=proxy-finding][data-code=profile-drift]')).toBeVisible();

  sandbox.role = 'owner';
  await dashboard.openCreate({ name: 'shop' });
  await part(profiles.saveNotice).getByRole('button').click();
  await part(profiles.apply).click();
  await part(PANEL.httpPassword).fill('hunter2');
  await page.keyboard.press('Tab');
  await expect(part(PANEL.panel).getByTestId(PANEL.finding)).toHaveCount(0);
  await dashboard.saveButton.click();

  await expect.poll(() => sandbox.clusters.size).toBe(3);
  expect(sandbox.cluster('shop').provisioning().metadata.annotations).toMatchObject({ 'proxy-assistant/profile': 'dc1' });
  expect(sandbox.cluster('shop').env).toEqual([
    { name: 'HTTP_PROXY', value: 'http://svc-k8s:hunter2@proxy.dc1.example.com:3128' },
    { name: 'HTTPS_PROXY', value: 'http://svc-k8s:hunter2@proxy.dc1.example.com:3128' },
    { name: 'NO_PROXY', value: expect.stringMatching(/^\.corp\.example,172\.20\.8\.0\/22,.*10\.43\.0\.0\/16/) },
  ]);
});

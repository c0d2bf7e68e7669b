import type { Page } from '@playwright/test';
import { PANEL } from '../selectors/panel';
import { expect, test } from './fixtures';
import { PROXY, ProxyPanel, savedVariables } from './journeys/proxy-panel';

const BROKEN = 'http://proxy.example.com:99999';

/** Takes one of its private members from the stock form, as a future dashboard might. */
async function withoutPrivateMember(page: Page, member: string | RegExp): Promise<void> {
  await page.route(/\/uiplugins\/.*\.js$/, async (route) => {
    const response = await route.fetch();

    await route.fulfill({ response, body: (await response.text()).replaceAll(member, 'absentMember') });
  });
}

test('Save anyway covers the errors at hand, and not a later one', async ({ page, dashboard, sandbox }) => {
  const panel = new ProxyPanel(page);
  const saveAnyway = page.getByTestId(PANEL.saveAnyway).getByRole('checkbox');

  await dashboard.openCreate({ name: 'demo', tab: 'proxy' });
  await panel.configure(BROKEN);
  await expect(dashboard.saveButton).toBeDisabled();
  await saveAnyway.click();
  await expect(dashboard.saveButton).toBeEnabled();
  await panel.addEntry('a.example b.example');
  await expect(dashboard.saveButton).toBeDisabled();
  await saveAnyway.click();
  await dashboard.saveButton.click();
  await expect.poll(() => savedVariables(sandbox)).toMatchObject([[{ value: BROKEN }, { value: BROKEN }, { name: 'NO_PROXY' }]]);
});

test('an error typed in the stock tab holds Save although our tab was never opened', async ({ page, dashboard }) => {
  await dashboard.openCreate({ name: 'demo', tab: 'agentEnv' });
  await page.locator('section#agentEnv').getByRole('button', { name: /Add/ }).first().click();
  await page.locator('section#agentEnv').getByTestId('input-kv-item-key-0').fill('HTTPS_PROXY');
  await page.locator('section#agentEnv textarea').fill(BROKEN);
  await expect(page.getByTestId(PANEL.saveHold)).toContainText(/port/);
  await expect(dashboard.saveButton).toBeDisabled();
});

test('a warning does not hold Save', async ({ page, dashboard, sandbox }) => {
  const panel = new ProxyPanel(page);

  await dashboard.openCreate({ name: 'demo', tab: 'proxy' });
  await panel.configure('proxy.example.com:3128');
  await expect(panel.warnings).toHaveCount(1);
  await dashboard.saveButton.click();
  await expect.poll(() => savedVariables(sandbox)).toHaveLength(1);
});

test('a stored fault does not hold an edit, and a new one does', async ({ page, dashboard, sandbox }) => {
  const panel = new ProxyPanel(page);

  sandbox.addCluster({ name: 'old', env: [{ name: 'HTTPS_PROXY', value: BROKEN }, { name: 'NO_PROXY', value: '10.0.0.0/8,.svc,.cluster.local' }] });
  await dashboard.openEdit('old', 'proxy');
  await panel.addEntry('git.corp.example');
  await expect(panel.errors.filter({ hasText: /port/ })).toHaveCount(1);
  await expect(dashboard.saveButton).toBeEnabled();
  await panel.addEntry('a.example b.example');
  await expect(dashboard.saveButton).toBeDisabled();
});

test('an edit is checked against the real nodes', async ({ page, dashboard }) => {
  const panel = new ProxyPanel(page);

  await dashboard.openEdit('healthy', 'proxy');
  await expect(page.getByTestId(PANEL.nodesNote)).toContainText(/Checked against all \d+ nodes/);
  await expect(panel.errors.or(panel.warnings)).toHaveCount(0);
  await panel.paste(panel.address, 'NO_PROXY=10.42.0.0/16,10.43.0.0/16,.svc,.cluster.local');
  await expect(panel.warnings.filter({ hasText: 'nodes at 10.0.1.11' })).toHaveCount(1);
});

test.describe('with a trailing slash in server-url', () => {
  test.use({ sandboxOptions: { settings: { 'server-url': 'https://rancher.example.com/' } } });

  test('a cluster with no proxy hears only of that, and is not held', async ({ page, dashboard, sandbox }) => {
    await dashboard.openCreate({ name: 'demo', tab: 'proxy' });
    await expect(page.getByTestId(PANEL.finding)).toHaveAttribute('data-code', 'server-url-trailing-slash');
    await expect(page.getByTestId(PANEL.serverUrlAdvice).getByRole('link')).toHaveAttribute('href', /management\.cattle\.io\.setting\/server-url\?mode=edit/);
    await dashboard.saveButton.click();
    await expect.poll(() => savedVariables(sandbox)).toHaveLength(1);
  });

  test('a user who may not edit the setting is told whom to ask', async ({ page, dashboard, sandbox }) => {
    sandbox.role = 'owner';
    await dashboard.openEdit('healthy', 'proxy');
    await expect(page.getByTestId(PANEL.serverUrlAdvice)).toContainText('Ask a Rancher administrator');
  });
});

test('the route to Rancher follows the bypass list', async ({ page, dashboard }) => {
  const panel = new ProxyPanel(page);

  await dashboard.openCreate({ tab: 'proxy' });
  await panel.configure();
  await expect(page.getByTestId(PANEL.serverUrl)).toContainText('through the proxy');
  await panel.addEntry('*.example.com');
  await expect(page.getByTestId(PANEL.serverUrl)).toContainText('different routes');
  await panel.addEntry('rancher.example.com');
  await expect(page.getByTestId(PANEL.serverUrl)).toContainText('directly');
});

test('the YAML editor opens despite an error, and holds the values', async ({ page, dashboard }) => {
  await dashboard.openCreate({ name: 'demo', tab: 'proxy' });
  await new ProxyPanel(page).configure(BROKEN);
  await page.getByTestId('rke2-custom-create-yaml').click();
  await page.getByRole('button', { name: 'Save and Continue' }).click();
  const yaml = await page.locator('.resource-yaml .CodeMirror').first().evaluate((element) => (element as never as { CodeMirror: { getValue(): string } }).CodeMirror.getValue());

  expect(yaml).toContain(`value: ${ BROKEN }`);
  expect(yaml).not.toMatch(/^\s*valueFrom/m);
});

test('without the host\'s validation map, a click on Save is refused with the reason', async ({ page, dashboard, sandbox }) => {
  await withoutPrivateMember(page, 'machinePoolValidation');
  await dashboard.openCreate({ name: 'demo', tab: 'proxy' });
  await new ProxyPanel(page).configure(BROKEN);
  await dashboard.saveButton.click();
  await expect(page.getByTestId('error-banner0')).toContainText(/Not saved.*port/);
  expect(savedVariables(sandbox)).toEqual([]);
});

test('without any private hook, the panel still validates and the form still saves', async ({ page, dashboard, sandbox }) => {
  const panel = new ProxyPanel(page);

  await withoutPrivateMember(page, /machinePoolValidation|registerBeforeHook|cru__footer/g);
  await dashboard.openCreate({ name: 'demo', tab: 'proxy' });
  await panel.configure(BROKEN);
  await expect(panel.errors).toHaveCount(1);
  await panel.address.fill(PROXY);
  await dashboard.saveButton.click();
  await expect.poll(() => savedVariables(sandbox)).toMatchObject([[{ value: PROXY }, { value: PROXY }, { name: 'NO_PROXY' }]]);
});

test('when our code throws, the tab says so and the stock form still saves', { tag: '@compat' }, async ({ page, dashboard, sandbox, extensionErrors }) => {
  await withoutPrivateMember(page, 'ResizeObserver');
  await dashboard.openCreate({ name: 'demo', tab: 'proxy' });
  await expect(page.getByTestId(PANEL.fault)).toContainText('checking nothing');
  expect(extensionErrors.join()).toContain('absentMember');
  await page.unrouteAll();
  await dashboard.saveButton.click();
  await expect.poll(() => savedVariables(sandbox)).toHaveLength(1);
  await page.waitForURL(/fleet-default\/demo/);
  await page.goto('about:blank');
  extensionErrors.length = 0;
});

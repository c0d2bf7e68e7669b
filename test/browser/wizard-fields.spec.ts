import type { Page } from '@playwright/test';
import { FILL, PANEL } from '../selectors/panel';
import { expect, test } from './fixtures';
import { PROXY, ProxyPanel, savedVariables } from './journeys/proxy-panel';

const stockTab = (page: Page) => page.locator('section#agentEnv');
const stockRows = (page: Page) => stockTab(page).locator('input:not([type=file]), textarea').evaluateAll((all) => all.map((field) => (field as HTMLInputElement).value));

test('the address and one click make a clean configuration, with credentials encoded', async ({ page, dashboard, sandbox }) => {
  const panel = new ProxyPanel(page);

  await dashboard.openCreate({ name: 'demo', tab: 'proxy' });
  await page.getByTestId(PANEL.httpUser).pressSequentially('CORP\\bob');
  await page.getByTestId(PANEL.httpPassword).pressSequentially('p@$s "w#');
  await panel.address.pressSequentially(PROXY);
  await page.getByTestId(PANEL.addNeeded).click();
  await expect(panel.errors.or(panel.warnings)).toHaveCount(0);
  expect(await page.getByTestId(PANEL.wizard).innerHTML()).not.toMatch(/p@\$s|p%40%24s/);
  await dashboard.saveButton.click();

  const value = 'http://CORP%5Cbob:p%40%24s%20%22w%23@proxy.example.com:3128';

  await expect.poll(() => savedVariables(sandbox)).toMatchObject([[{ name: 'HTTP_PROXY', value }, { name: 'HTTPS_PROXY', value }, { name: 'NO_PROXY' }]]);
});

test('the tab and the stock variables tab stay in step, and other variables survive', { tag: '@compat' }, async ({ page, dashboard }) => {
  const panel = new ProxyPanel(page);

  await dashboard.openCreate({ tab: 'proxy' });
  await panel.address.fill(PROXY);
  await dashboard.openTab('agentEnv');
  await expect.poll(() => stockRows(page)).toEqual(['HTTP_PROXY', PROXY, 'HTTPS_PROXY', PROXY]);

  await stockTab(page).getByRole('button', { name: /Add/ }).first().click();
  await page.getByTestId('input-kv-item-key-2').fill('OTHER');
  await stockTab(page).locator('textarea').nth(2).fill('kept');
  await stockTab(page).locator('textarea').nth(1).fill('http://secure.example.com:8080');
  await dashboard.openTab('proxy');
  await expect(page.getByTestId(PANEL.httpsAddress)).toHaveValue('http://secure.example.com:8080');

  // The stock editor ignores a list that equals the last one it emitted.
  await panel.address.fill('http://typo.example.com:3128');
  await panel.address.fill(PROXY);
  await dashboard.openTab('agentEnv');
  await expect.poll(() => stockRows(page)).toEqual(['HTTP_PROXY', PROXY, 'HTTPS_PROXY', 'http://secure.example.com:8080', 'OTHER', 'kept']);
});

test('stored values load without being rewritten', async ({ page, dashboard, sandbox }) => {
  const env = [
    { name: 'FIRST', value: '1' },
    { name: 'https_proxy', value: 'http://bob:a%2fb@proxy.example.com:3128/' },
    { name: 'no_proxy', value: '.svc,,10.0.0.0/8' },
  ];

  sandbox.addCluster({ name: 'odd', env });
  await dashboard.openEdit('odd', 'proxy');
  await expect(page.getByTestId(PANEL.httpsAddress)).toHaveValue('http://proxy.example.com:3128/');
  await page.getByTestId(PANEL.httpsAddress).focus();
  await dashboard.saveButton.click();
  await expect.poll(() => savedVariables(sandbox)).toEqual([env]);
});

test('entries are typed, pasted, edited and removed, with a finding beside the one at fault', async ({ page, dashboard }) => {
  const panel = new ProxyPanel(page);

  await dashboard.openCreate({ tab: 'proxy' });
  await panel.address.fill(PROXY);
  await panel.addEntry('one.example, 10.0.0.0/33');
  await panel.paste(page.getByTestId(PANEL.newEntry), 'two.example\r\nthree.example');
  await expect(panel.entries).toHaveText(['one.example', '10.0.0.0/33', 'two.example', 'three.example']);
  await expect(page.locator('li', { has: panel.entries }).filter({ has: page.getByTestId(PANEL.finding) }).getByTestId(PANEL.entry)).toHaveText(['10.0.0.0/33']);

  await page.getByRole('button', { name: 'Edit 10.0.0.0/33' }).click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type('10.0.0.0/8');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Edit two.example' }).click();
  await page.keyboard.type('oops');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Remove one.example' }).click();
  await expect(panel.entries).toHaveText(['10.0.0.0/8', 'two.example', 'three.example']);
  await expect(panel.command).toContainText('NO_PROXY="10.0.0.0/8,two.example,three.example"');
});

test('the needed entries follow the form\'s own ranges, domain and registry', async ({ page, dashboard }) => {
  const panel = new ProxyPanel(page);

  await dashboard.openCreate({ tab: 'networking' });
  await page.getByTestId('cluster-cidr').or(page.getByLabel('Cluster CIDR')).first().fill('172.20.0.0/16');
  await page.getByTestId('service-cidr').or(page.getByLabel('Service CIDR')).first().fill('172.21.0.0/16');
  await page.getByLabel('Cluster Domain').fill('k8s.corp');
  await dashboard.openTab('registry');
  await page.getByTestId('registries-enable-checkbox').getByRole('checkbox').click();
  await page.getByTestId('registry-host-input').fill('registry.corp.example:5000');
  await dashboard.openTab('proxy');
  await panel.configure();
  await page.getByRole('button', { name: 'Add registry.corp.example', exact: true }).first().click();
  await expect(panel.entries).toContainText(['172.2', '172.2', 'registry.corp.example']);
  await expect(panel.entries.filter({ hasText: '.k8s.corp' })).toHaveCount(1);
  await expect(panel.entries.filter({ hasText: '10.4' })).toHaveCount(0);
  await expect(panel.errors.or(panel.warnings)).toHaveCount(0);
});

test('pasted export lines fill the form, and Undo takes them back', async ({ page, dashboard }) => {
  const panel = new ProxyPanel(page);

  await dashboard.openCreate({ tab: 'proxy' });
  await panel.address.fill('http://typed.example.com:1');
  await panel.paste(panel.address, `export HTTP_PROXY=http://bob:secret@proxy.example.com:3128\nexport HTTPS_PROXY=$HTTP_PROXY\nexport NO_PROXY=".svc,10.0.0.0/8"\n`);
  await expect(panel.address).toHaveValue(PROXY);
  await expect(page.getByTestId(PANEL.httpPassword)).toHaveValue('secret');
  await expect(panel.entries).toHaveText(['.svc', '10.0.0.0/8']);
  await page.getByTestId(FILL.undo).click();
  await expect(panel.address).toHaveValue('http://typed.example.com:1');
  await expect(panel.entries).toHaveCount(0);
});

test('a paste that cannot be read is kept, with the cause and the line', async ({ page, dashboard }) => {
  const panel = new ProxyPanel(page);
  const text = `export HTTP_PROXY=${ PROXY }\nexport NO_PROXY="$(hostname -I)"`;

  await dashboard.openCreate({ tab: 'proxy' });
  await panel.paste(panel.address, text);
  await expect(page.getByTestId(FILL.outcome)).toContainText(/line 2/i);
  await expect(page.getByTestId(FILL.text)).toHaveValue(text);
  await expect(panel.address).toHaveValue('');
});

test('a UTF-16 file fills the form', async ({ page, dashboard }) => {
  await dashboard.openCreate({ tab: 'proxy' });
  await page.getByTestId(FILL.fromText).click();
  await page.getByTestId(FILL.file).setInputFiles({ name: 'proxy.ps1', mimeType: 'text/plain', buffer: Buffer.from(`\ufeff$env:HTTP_PROXY = "${ PROXY }"\r\n`, 'utf16le') });
  await expect(page.getByTestId(PANEL.httpAddress)).toHaveValue(PROXY);
});

test('another cluster\'s settings are copied, with the needed entries worked out again', { tag: '@compat' }, async ({ page, dashboard, sandbox }) => {
  const panel = new ProxyPanel(page);
  const value = 'http://other.example.com:3128';

  sandbox.addCluster({
    name: 'source',
    env: [{ name: 'HTTP_PROXY', value }, { name: 'HTTPS_PROXY', value }, { name: 'NO_PROXY', value: '10.42.0.0/16,10.43.0.0/16,.svc,.cluster.local,git.corp.example' }],
  });
  await dashboard.openCreate({ tab: 'networking' });
  await page.getByTestId('service-cidr').or(page.getByLabel('Service CIDR')).first().fill('172.21.0.0/16');
  await dashboard.openTab('proxy');
  await page.getByTestId(FILL.fromCluster).click();
  await page.getByTestId(FILL.cluster).click();
  await page.getByRole('option', { name: /^source/ }).click();
  await expect(panel.address).toHaveValue(value);
  await expect(panel.entries).toContainText(['10.42.0.0/16', 'git.corp.example', '172.21.0.0/16']);
  await expect(panel.entries.filter({ hasText: '10.43' })).toHaveCount(0);
});

test('view mode is read-only', { tag: '@compat' }, async ({ page, dashboard }) => {
  const panel = new ProxyPanel(page);

  await dashboard.openConfig('healthy', 'proxy');
  await expect(panel.address).toBeDisabled();
  await expect(page.getByTestId(PANEL.httpPassword)).toBeDisabled();
  await expect(panel.entries.first()).toBeVisible();
  await expect(panel.entries.getByRole('button')).toHaveCount(0);
  await expect(page.getByTestId(PANEL.newEntry).or(page.getByTestId(FILL.fromText))).toHaveCount(0);
});

import { execFileSync } from 'node:child_process';
import type { Locator, Page } from '@playwright/test';
import type { Sandbox } from '../../sandbox/start-sandbox';
import { PANEL, TOOLS } from '../selectors/panel';
import { expect, test } from './fixtures';
import { PROXY, ProxyPanel, savedVariables } from './journeys/proxy-panel';

async function addPair(editor: Locator, key: string, value: string): Promise<void> {
  await editor.getByRole('button', { name: /Add/ }).click();
  await editor.getByTestId('input-kv-item-key-0').fill(key);
  await editor.getByTestId('kv-item-value-0').locator('input, textarea').first().fill(value);
}

/** Both forms are the shell's own controls, so one routine fills ours and the stock one. */
async function describeNode(form: Locator, page: Page): Promise<void> {
  await form.getByText('etcd', { exact: true }).click();
  await form.getByText(/^Insecure/).first().click();
  await form.getByLabel(/Node name/i).fill('w 1;x');
  await form.getByLabel(/Public (address|IP)/i).fill('192.0.2.7, 2001:db8::7');
  await form.getByLabel(/Private (address|IP)/i).fill('10.0.0.7');
  await addPair(form.locator('.key-value').first(), 'zone', 'a$b');
  await addPair(form.locator('.taints'), 'gpu', 'true');
  await page.keyboard.press('Tab');
}

/** The stock tab shows its Windows command only once it has loaded nodes with every role. */
async function unlockWindowsCommand(page: Page, sandbox: Sandbox): Promise<void> {
  const metadata = { namespace: sandbox.cluster('healthy').id, name: 'all-roles' };

  sandbox.local.put({ apiVersion: 'management.cattle.io/v3', kind: 'Node', metadata, spec: { etcd: true, controlPlane: true, worker: true }, status: {} });
  await page.evaluate(`window.$globalApp.$store.dispatch('management/findAll', { type: 'management.cattle.io.node', opt: { force: true } }).then(() => {})`);
}

test('a saved cluster\'s preview equals the stock Registration tab, options included', { tag: '@compat' }, async ({ page, dashboard, sandbox }) => {
  const panel = new ProxyPanel(page);
  const stock = page.locator('section#registration');
  const stockCommand = stock.locator('code', { hasText: 'system-agent-install.sh' }).first();

  await dashboard.openDetail('healthy', 'registration');
  await stock.getByText('Show Advanced').click();
  await describeNode(stock, page);
  await unlockWindowsCommand(page, sandbox);
  await expect(stockCommand).toContainText('--taints');
  const expected = (await stockCommand.textContent() ?? '').trim();
  const expectedOnWindows = (await stock.locator('code', { hasText: 'wins-agent-install.ps1' }).first().textContent() ?? '').trim();

  await dashboard.openTab('proxy-status');
  await panel.openTool('Registration command');
  await page.getByTestId(TOOLS.nodeDetails).click();
  await describeNode(page.getByTestId(TOOLS.tools), page);
  await expect(panel.command).toContainText('--taints');
  await expect(panel.command).toContainText('--token ********');
  expect(await panel.copyCommand()).toBe(expected);

  await panel.openTool('Windows');
  await page.getByTestId(TOOLS.tools).getByRole('checkbox', { name: /^Insecure/ }).click();
  expect(await panel.copyCommand()).toBe(expectedOnWindows);
});

test('before the cluster exists, what is copied runs nothing', async ({ page, dashboard }) => {
  const panel = new ProxyPanel(page);

  await dashboard.openCreate({ tab: 'proxy' });
  await panel.configure();
  await expect(page.getByTestId(TOOLS.tokenNote)).toContainText('when you save');
  const copied = await panel.copyCommand();

  expect(copied).toContain(`HTTPS_PROXY="${ PROXY }"`);
  // With no PATH, any command that did start would fail the shell.
  expect(execFileSync('/bin/sh', ['-c', copied], { env: { PATH: '/nonexistent' }, encoding: 'utf8' })).toBe('');
});

test('a member, who may not read the token, gets the placeholder and the reason', async ({ page, dashboard, sandbox }) => {
  const panel = new ProxyPanel(page);

  sandbox.role = 'member';
  await dashboard.openDetail('healthy', 'proxy-status');
  await panel.openTool('Registration command');
  await expect(page.getByTestId(TOOLS.tokenNote)).toContainText('no token that you may read');
  await expect(panel.command.locator('mark')).toHaveCount(1);
});

test('a node-driver cluster has no command, bypasses the metadata service, and saves', { tag: '@compat' }, async ({ page, dashboard, sandbox }) => {
  await dashboard.openCreate({ name: 'cloud', type: 'digitalocean', tab: 'proxy' });
  await new ProxyPanel(page).configure();
  await expect(page.getByTestId(PANEL.nodeDriverNote)).toContainText('uses its own proxy');
  await expect(page.getByRole('button', { name: 'Registration command' })).toHaveCount(0);
  await expect(new ProxyPanel(page).entries).toContainText(['169.254.169.254']);
  await dashboard.saveButton.click();
  await expect.poll(() => savedVariables(sandbox)).toHaveLength(1);
});

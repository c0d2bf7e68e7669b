import fs from 'node:fs';
import { EXPORT } from '../selectors/export';
import { TAB_NAMES, TOOLS } from '../selectors/panel';
import { expect, test } from './fixtures';

const PROXY = 'http://bob:hunter2@proxy.example.com:3128';
const NO_PROXY = 'localhost,127.0.0.0/8,10.0.0.0/8,.svc,.cluster.local';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('exports each format, with the password only when asked', { tag: '@compat' }, async ({ page, sandbox, dashboard }) => {
  const panel = page.getByTestId(EXPORT.panel);
  const text = page.getByTestId(EXPORT.text);

  sandbox.addCluster({ name: 'shop', env: Object.entries({ HTTP_PROXY: PROXY, HTTPS_PROXY: PROXY, NO_PROXY }).map(([name, value]) => ({ name, value })) });
  await dashboard.openDetail('shop', TAB_NAMES.detail);
  await page.getByTestId(TOOLS.tools).getByRole('button', { name: 'Export' }).click();

  for (const [format, content] of [
    ['Cluster YAML', 'agentEnvVars:'],
    ['Terraform', 'resource "rancher2_cluster_v2" "shop"'],
    ['Helm values', `noProxy: "${ NO_PROXY }"`],
    ['Helm --set', 'noProxy=localhost\\,127'],
    ['Env file', `NO_PROXY=${ NO_PROXY }`],
  ]) {
    await panel.getByRole('button', { name: format }).press('Enter');
    await expect(text).toContainText(content);
    await expect(text).toContainText(format === 'Terraform' ? 'bob:${urlencode(var.proxy_password)}@' : 'bob:REPLACE_WITH_PASSWORD@');
    await expect(text).not.toContainText('hunter2');
  }
  await panel.getByRole('button', { name: 'Copy' }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(await text.textContent());

  for (const theme of ['light', 'dark'] as const) {
    await dashboard.setTheme(theme);
    await dashboard.expectAccessible(`[data-testid=${ EXPORT.panel }]`);
    await dashboard.screenshot(`export-${ theme }`, page.getByTestId(TOOLS.tools));
  }

  await panel.getByRole('checkbox', { name: 'Include the password' }).press('Space');
  await expect(text).toContainText(PROXY);
  const [download] = await Promise.all([page.waitForEvent('download'), panel.getByRole('button', { name: 'Download shop-proxy.env' }).press('Enter')]);

  expect(download.suggestedFilename()).toBe('shop-proxy.env');
  expect(fs.readFileSync(await download.path(), 'utf8')).toBe(`HTTP_PROXY=${ PROXY }\nHTTPS_PROXY=${ PROXY }\nNO_PROXY=${ NO_PROXY }\n`);
});

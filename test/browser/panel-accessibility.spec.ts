import type { Locator, Page } from '@playwright/test';
import { CLUSTER_TAB, FILL, PANEL, TOOLS } from '../selectors/panel';
import { expect, test } from './fixtures';
import { ProxyPanel } from './journeys/proxy-panel';

const OURS = `[data-testid=${ PANEL.wizard }], [data-testid=${ PANEL.saveHold }]`;
const LONG_HOST = `${ 'very-long-label.'.repeat(12) }example.com`;
const MANY_ENTRIES = [LONG_HOST, '10.0.0.0/33', ...Array.from({ length: 198 }, (_, index) => `host-${ index }.corp.example`)].join(',');

async function tabTo(page: Page, target: Locator): Promise<void> {
  for (let presses = 0; presses < 60 && !await target.evaluate((element) => element === document.activeElement); presses++) {
    await page.keyboard.press('Tab');
  }
  await expect(target).toBeFocused();
}

for (const theme of ['light', 'dark'] as const) {
  test.describe(`in the ${ theme } theme`, () => {
    test.use({ sandboxOptions: { theme }, viewport: { width: 1024, height: 800 } });

    test('a crowded wizard tab is accessible and does not scroll sideways', async ({ page, dashboard }) => {
      const panel = new ProxyPanel(page);

      await dashboard.openEdit('healthy', 'proxy');
      await panel.paste(panel.address, `HTTP_PROXY='htp://bob:pa$word@${ LONG_HOST }:3128'\nNO_PROXY=${ MANY_ENTRIES }`);
      await expect(panel.entries.nth(199)).toHaveText('host-197.corp.example');
      await page.getByTestId(FILL.fromText).click();
      await dashboard.expectAccessible(OURS);
      await panel.openTool('Routes');
      await dashboard.expectAccessible(`[data-testid=${ TOOLS.routes }]`);
      expect(await page.getByTestId(PANEL.wizard).evaluate((tab) => tab.scrollWidth - tab.clientWidth)).toBe(0);
    });

    test('the editor of an imported cluster is accessible', async ({ page, dashboard }) => {
      await dashboard.editFromProxyTab('imported');
      await new ProxyPanel(page).address.fill('http://new.example.com:3128');
      await page.getByTestId(CLUSTER_TAB.save).click();
      await dashboard.expectAccessible(`[data-testid=${ CLUSTER_TAB.editor }]`);
    });
  });
}

test('an error is announced, fixed and saved by keyboard alone', async ({ page, dashboard }) => {
  const panel = new ProxyPanel(page);

  await dashboard.openCreate({ name: 'demo', tab: 'proxy' });
  await tabTo(page, panel.address);
  await page.keyboard.type('htp://proxy.example.com:3128');
  await page.keyboard.press('Tab');
  await expect(page.getByTestId(PANEL.announcement)).toContainText(/errors?.*scheme/);
  await tabTo(page, page.getByTestId(PANEL.fix).first());
  await page.keyboard.press('Enter');
  await tabTo(page, page.getByTestId(PANEL.nodeRange));
  await page.keyboard.type('192.168.10.0/24');
  await page.keyboard.press('Enter');
  await expect(page.getByTestId(PANEL.announcement)).toContainText('no errors, no warnings');
  await tabTo(page, dashboard.saveButton);
  // The stock form cancels Enter on its own buttons.
  await page.keyboard.press('Space');
  await page.waitForURL(/fleet-default\/demo/);
});

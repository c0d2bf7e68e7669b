import fs from 'node:fs';
import type { Page } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { overview, OVERVIEW_PATH } from '../selectors/overview';
import { status } from '../selectors/status';
import { expect, test } from './fixtures';

const PATH = `/dashboard${ OVERVIEW_PATH }`;
const ON_OLD_PROXY = ['cluster-0017', 'cluster-0103', 'cluster-0187'];

const names = (page: Page) => page.getByTestId(overview.cluster);
const rowOf = (page: Page, name: string) => page.getByRole('row').filter({ has: page.getByText(name, { exact: true }) });
const search = (page: Page) => page.getByTestId(overview.search);

async function exported(page: Page) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByTestId(overview.export).click()]);

  return parse(fs.readFileSync(await download.path()), { columns: true }) as Record<string, string>[];
}

test.describe('with 200 clusters', () => {
  test.use({ sandboxOptions: { demoClusters: false, scenarios: ['many-clusters'] } });

  test('finds the three on the old proxy, verifies them, and comes back to the same view', { tag: '@compat' }, async ({ page, dashboard }) => {
    await dashboard.goto(PATH);
    await expect(page.getByTestId(overview.common)).toContainText('http://proxy.example.com:3128');

    await search(page).fill('old-proxy');
    await expect(names(page)).toHaveText(ON_OLD_PROXY);
    expect((await exported(page)).map(({ cluster }) => cluster)).toEqual(ON_OLD_PROXY);
    await search(page).clear();

    await page.getByTestId(overview.group).selectOption('proxy');
    await expect(page.getByTestId(overview.groupName).first()).toHaveText(/old-proxy\.example\.com:\d+ \(3\)/);
    await page.getByTestId(overview.group).selectOption('none');

    const filter = page.getByTestId(overview.filter);

    await filter.selectOption({ label: (await filter.locator('option', { hasText: 'old-proxy' }).innerText()).trim() });
    await expect(names(page)).toHaveText(ON_OLD_PROXY);
    await expect(rowOf(page, 'cluster-0103')).toContainText('HTTP_PROXY and HTTPS_PROXY have other values');

    await rowOf(page, 'cluster-0103').getByRole('checkbox').check();
    await page.getByTestId(overview.verify).click();
    await expect(page.locator('tr [data-verdict=ok]')).toHaveCount(1);
    await page.getByTestId(overview.selectAll).check();
    await page.getByTestId(overview.verify).click();
    await expect(page.locator('tr [data-verdict=ok]')).toHaveCount(3);

    await names(page).nth(1).click();
    await expect(page.getByTestId(status.verdict)).toBeVisible();
    await page.goBack();
    await expect(names(page)).toHaveText(ON_OLD_PROXY);
    await expect(page.locator('tr [data-verdict=ok]')).toHaveCount(3);
  });
});

test.describe('with a slash after the server URL', () => {
  test.use({ sandboxOptions: { settings: { 'server-url': 'https://rancher.example.com/' } } });

  test('says so once, beside the server\'s own proxy, accessibly in both themes', { tag: '@compat' }, async ({ page, dashboard, sandbox }) => {
    const proxy = 'htp://<b>user</b>:secret@a-rather-long-proxy-name.emea.datacentre-two.corporate.example.com:3128';

    sandbox.addCluster({ name: 'misspelt', env: [{ name: 'HTTPS_PROXY', value: proxy }] });
    await dashboard.openClusterList();
    await page.getByRole('link', { name: 'Proxy Overview' }).click();

    await expect(page.getByTestId(overview.serverFindings).getByTestId('proxy-finding')).toHaveAttribute('data-code', 'server-url-trailing-slash');
    await expect(page.getByTestId(overview.server)).toContainText('NO_PROXY');
    await expect(names(page).first()).toHaveText('misspelt');
    await expect(rowOf(page, 'misspelt')).toContainText('<b>user</b>');
    await expect(rowOf(page, 'misspelt')).toContainText('Error');
    await expect(rowOf(page, 'healthy')).not.toContainText('Error');

    for (const [theme, width] of [['light', 1280], ['dark', 800]] as const) {
      await page.setViewportSize({ width, height: 900 });
      await dashboard.setTheme(theme);
      await dashboard.screenshot(`overview-${ theme }`);
      await expect(search(page)).toBeInViewport({ ratio: 1 });
      await dashboard.expectAccessible(`[data-testid=${ overview.page }]`);
    }

    await page.getByRole('link', { name: 'Clusters' }).first().click();
    await expect(page.getByTestId('cluster-manager-list-create')).toBeVisible();
  });
});

import fs from 'node:fs';
import type { Page } from '@playwright/test';
import { proxyEnv } from '../../sandbox/demo/proxy-values';
import { report } from '../selectors/report';
import { expect, test } from './status/status-tab';

const withPassword = (password: string) => proxyEnv(`http://svc:${ password }@proxy.example.com:3128`);

async function download(page: Page, button: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByTestId(button).press('Enter')]);

  return { name: file.suggestedFilename(), text: fs.readFileSync(await file.path(), 'utf8') };
}

test('downloads the page\'s verdict and rows as Markdown and JSON, as they are now and with no password', async ({ page, sandbox, tab }) => {
  const cluster = sandbox.addCluster({ name: 'rotating', env: withPassword('Older-Secret') });

  cluster.setEnv(withPassword('Newer-Secret'));
  await tab.open('rotating', 'in-progress');
  const markdown = await download(page, report.markdown);
  const json = await download(page, report.json);
  const parsed = JSON.parse(json.text);

  expect([markdown.name, json.name]).toEqual([expect.stringMatching(/^proxy-report-rotating-[\d-]{10}\.md$/), markdown.name.replace(/md$/, 'json')]);
  expect(markdown.text).toContain('**Verdict: in-progress.**');
  expect(markdown.text).toContain('another password');
  expect(parsed).toMatchObject({ version: 1, verdict: 'in-progress', cluster: { id: cluster.id, rancherVersion: sandbox.version, serverUrl: sandbox.setting('server-url') } });
  expect(parsed.nodes.map(({ name }) => name).sort()).toEqual(cluster.hosts.map(({ name }) => name).sort());
  expect(markdown.text + json.text).not.toContain('-Secret');

  cluster.finishRollout();
  await tab.expectVerdict('ok');
  expect(JSON.parse((await download(page, report.json)).text).verdict).toBe('ok');
});

test('says what it could not read, and gives the kubectl commands for this cluster', async ({ page, dashboard, sandbox, tab }) => {
  const cluster = sandbox.cluster('healthy');
  const commands = page.getByTestId(report.commands);

  cluster.setTunnel('down');
  await tab.open('healthy', 'incomplete');
  expect((await download(page, report.markdown)).text).toMatch(/Verdict: incomplete[^]*## Not read\n\n- Nodes: /);

  await commands.locator('summary').press('Enter');
  await expect(commands).toContainText(`kubectl get clusters.management.cattle.io ${ cluster.id } -o json`);
  await commands.getByRole('button').last().click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^proxy-assistant status --cluster /);

  for (const [theme, width] of [['light', 1280], ['dark', 800]] as const) {
    await page.setViewportSize({ width, height: 1400 });
    await dashboard.setTheme(theme);
    await dashboard.screenshot(`report-${ theme }`, page.getByTestId(report.panel));
    await dashboard.expectAccessible(`[data-testid=${ report.panel }]`);
  }
});

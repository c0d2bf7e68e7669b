import { proxyEnv } from '../../../sandbox/demo/proxy-values';
import { STATUS_TAB } from '../../selectors/status';
import { expect, test } from './status-tab';

const RAW_API = /^\/k8s\/clusters\/[^/]+\/apis?\//;

test('follows a rollout to its end through watches alone', { tag: '@compat' }, async ({ sandbox, tab }) => {
  const cluster = sandbox.cluster('healthy');
  const lists = () => sandbox.requests.filter(({ url, upgrade }) => RAW_API.test(url) && !upgrade).length;

  await tab.open('healthy', 'ok');
  await expect(tab.part('announcement')).toContainText('In sync');
  const listsBefore = lists();

  cluster.setEnv(proxyEnv('http://next.example.com:3128'));
  await tab.expectVerdict('in-progress');
  await expect(tab.part('announcement')).toContainText('In progress');
  await expect(tab.part('rollout')).toContainText(/^\s*0 of \d+/);

  Array.from({ length: 3 }, () => cluster.step());
  await expect(tab.part('serviceRoute', tab.row('healthy-server-1'))).toHaveText('Confirmed');
  await expect(tab.row('healthy-worker-2')).toHaveAttribute('data-state', 'pending');
  await expect(tab.part('rollout')).toContainText(/^\s*[1-9] of \d+/);

  cluster.finishRollout();
  await tab.expectVerdict('ok');
  await expect(tab.part('rollout')).toBeHidden();
  expect(lists()).toBe(listsBefore);
});

test('fetches nothing until shown, and stops when hidden or left', async ({ page, sandbox, dashboard, tab }) => {
  await dashboard.openDetail('healthy', 'registration');
  await expect(page.locator('code', { hasText: 'system-agent-install.sh' }).first()).toBeVisible();
  expect(sandbox.requests.filter(({ url }) => RAW_API.test(url))).toEqual([]);

  for (const leave of [() => dashboard.openTab('registration'), () => dashboard.navigate('/home')]) {
    await dashboard.openTab(STATUS_TAB);
    await tab.expectVerdict('ok');
    await expect.poll(() => sandbox.openSockets(RAW_API).length).toBeGreaterThan(0);

    await leave();
    await expect.poll(() => sandbox.openSockets(RAW_API)).toEqual([]);
    await expect(tab.part('row')).toHaveCount(0);
  }
});

import { proxyEnv } from '../../../sandbox/demo/proxy-values';
import type { Fault } from '../../../sandbox/faults/faults';
import { expect, test } from './status-tab';

const NODES = '/api/v1/nodes';
const REQUEST_TIMEOUT_MS = 30_000;

const FAILURES: [name: string, fault: Fault, message: RegExp][] = [
  ['a 403', { kind: 'forbidden' }, /role does not allow.*you need: Cluster Member/],
  ['a missing type', { kind: 'missing-type' }, /not installed/],
  ['a 401', { kind: 'unauthorized' }, /did not accept your session/],
  ['a 429', { kind: 'throttled' }, /limiting requests/],
  ['an HTML error page', { kind: 'html' }, /HTML error page \(HTTP 502\)/],
  ['an HTML page sent as 200', { kind: 'html', reply: { status: 200 } }, /not what Rancher's API sends/],
];

for (const [name, fault, message] of FAILURES) {
  test(`${ name } gives a partial view that names the source, then recovers`, async ({ page, sandbox, tab }) => {
    const undo = sandbox.faults.add({ ...fault, path: NODES });

    await tab.open('healthy', 'incomplete');
    await expect(tab.part('unreadReason')).toContainText(message);
    await expect(tab.part('unreadReason')).toContainText('Nodes');
    await expect(tab.row('healthy-worker-1')).toHaveAttribute('data-state', 'unknown');
    await expect(tab.row('cattle-cluster-agent')).toHaveAttribute('data-state', 'confirmed');
    await expect(page).not.toHaveURL(/auth\/log/);

    undo();
    await tab.expectVerdict('ok', 60_000);
    await expect(tab.part('unread')).toBeHidden();
  });
}

test('a request that is never answered times out, and is tried again', async ({ sandbox, tab }) => {
  const undo = sandbox.faults.add({ kind: 'hang', path: NODES });

  await tab.open('healthy');
  await expect(tab.row('cattle-cluster-agent')).toHaveAttribute('data-state', 'confirmed');
  await expect(tab.part('verdict')).toHaveAttribute('data-verdict', 'checking');
  await expect(tab.part('unreadReason')).toContainText('did not answer in time', { timeout: 2 * REQUEST_TIMEOUT_MS });

  undo();
  await tab.expectVerdict('ok');
});

test('a disconnected cluster holds up neither the other sources nor the dashboard', async ({ page, sandbox, tab }) => {
  const path = `/k8s/clusters/${ sandbox.cluster('healthy').id }/api`;
  const answer = sandbox.faults.add({ kind: 'hang', path });
  const reconnect = sandbox.faults.add({ kind: 'disconnected', path });

  await tab.open('healthy');
  await expect(tab.row('gitjob')).toHaveAttribute('data-state', 'confirmed');
  await expect(tab.row('healthy-worker-1')).toHaveAttribute('data-state', 'unknown');
  await expect(tab.part('unreadReason')).toHaveAttribute('data-kind', 'loading');
  expect(await page.evaluate(async () => (await fetch('/rancherversion')).status)).toBe(200);
  expect(sandbox.requests.filter((request) => request.url.startsWith(path))).toHaveLength(3);

  answer();
  await tab.expectVerdict('incomplete');
  await expect(tab.part('outage')).toContainText('no connection to this cluster\'s agent');
  await expect(tab.part('live')).toBeHidden();

  reconnect();
  await tab.expectVerdict('ok', 60_000);
});

test('a cluster that disconnects while shown is no longer called good, and its rows show their age', async ({ sandbox, tab }) => {
  const path = `/k8s/clusters/${ sandbox.cluster('healthy').id }/`;

  await tab.open('healthy', 'ok');
  const reconnect = sandbox.faults.add({ kind: 'disconnected', path, delayMs: 14_000 });

  await tab.expectVerdict('incomplete');
  await expect(tab.part('live')).toBeHidden();
  await expect(tab.part('stale').first()).toContainText(/last read \d+ s ago/);
  await expect(tab.part('unread')).toContainText(/no connection to this cluster's agent\.\s+Last read \d+ s ago/, { timeout: 45_000 });
  await expect(tab.row('healthy-worker-1')).toBeVisible();

  reconnect();
  await tab.expectVerdict('ok', 60_000);
  await expect(tab.part('stale')).toHaveCount(0);
});

test('Retry now does not wait for the next attempt', async ({ sandbox, tab }) => {
  sandbox.faults.add({ kind: 'throttled', path: NODES, times: 1, reply: { headers: { 'retry-after': '300' } } });
  await tab.open('healthy', 'incomplete');
  await tab.part('retry').click();
  await tab.expectVerdict('ok');
});

test('an expired continue token starts the list over', async ({ sandbox, tab }) => {
  sandbox.addCluster({ name: 'paged', kubernetesVersion: 'v1.34.1+k3s1', nodes: 260 });
  sandbox.faults.add({ kind: 'expired-continue', path: NODES, times: 1 });

  await tab.open('paged', 'ok');
  await expect(tab.part('counts')).toContainText('260 Delivered');
  const pages = sandbox.requests.filter(({ path, upgrade }) => path.endsWith(NODES) && !upgrade);

  expect(pages.slice(0, 4).map(({ status, query }) => [status, query.has('continue')])).toEqual([[200, false], [410, true], [200, false], [200, true]]);
});

for (const [name, expires] of [['a dropped socket', false], ['a 410 on the watch', true]] as const) {
  test(`no change is lost over ${ name }`, async ({ sandbox, tab }) => {
    const { id, store } = sandbox.cluster('healthy');
    const lists = () => sandbox.requests.filter(({ path, upgrade }) => path === `/k8s/clusters/${ id }${ NODES }` && !upgrade);

    await tab.open('healthy', 'ok');
    await expect.poll(() => sandbox.openSockets(NODES)).toHaveLength(1);
    sandbox.dropSockets(NODES);
    store.update('node', 'healthy-worker-1', ({ metadata }) => delete metadata.labels['plan.upgrade.cattle.io/system-agent-upgrader']);
    if (expires) {
      store.compact();
    }

    await expect(tab.row('healthy-worker-1')).toHaveAttribute('data-state', 'pending');
    await tab.expectVerdict('in-progress');
    expect(lists()).toHaveLength(expires ? 2 : 1);
  });
}

test('where all WebSockets are refused it polls, the cluster\'s own values too, and goes live when they work', async ({ sandbox, tab }) => {
  const cluster = sandbox.cluster('healthy');
  const undo = sandbox.faults.add({ kind: 'refuse-socket', path: '/' });

  await tab.open('healthy', 'ok');
  await expect(tab.part('polling')).toContainText(/Last read \d+ s ago/);
  const detail = await tab.detailOf(tab.row('cattle-cluster-agent'));

  cluster.setEnv(proxyEnv('http://next.example.com:3128'));
  cluster.finishRollout();
  await expect(tab.named('variable', 'HTTPS_PROXY', detail).first()).toContainText(/next\.example.*next\.example.*Same/, { timeout: 45_000 });
  await tab.expectVerdict('ok', 45_000);

  undo();
  await expect(tab.part('live')).toBeVisible({ timeout: 60_000 });
  await expect(tab.part('polling')).toBeHidden();
});

test('a reply for the cluster that the user has left does not reach the next one', async ({ sandbox, dashboard, tab }) => {
  const path = `/k8s/clusters/${ sandbox.cluster('stale-node').id }/api`;
  const answer = sandbox.faults.add({ kind: 'hang', path });
  const late = () => sandbox.requests.filter(({ url }) => url.startsWith(path));

  await tab.open('stale-node');
  await expect.poll(late).toHaveLength(3);
  await dashboard.navigate(dashboard.clusterPath('healthy').replace('/dashboard', ''));
  await dashboard.openTab('proxy-status');
  await expect(tab.row('healthy-worker-1')).toBeVisible();

  answer();
  await expect.poll(() => late().every(({ status }) => status > 0)).toBe(true);
  await tab.expectVerdict('ok');
  await expect(tab.row('stale-node*')).toHaveCount(0);
  expect(late()).toHaveLength(3);
});

import { expect, test as base } from '../../browser/fixtures';
import { status, STATUS_TAB } from '../../selectors/status';
import { type ApiServer, startApiServer } from './harness/api-server';
import { deleteObject, putObject } from './harness/load-objects';
import { copyCluster, putBehind } from './harness/real-cluster';

const CLUSTER = 'real';
const RECOVERY = { timeout: 90_000 };

const test = base.extend<{ server: ApiServer; nodes: number }>({
  nodes: [3, { option: true }],
  server: [async ({ sandbox, nodes }, use) => {
    const server = await startApiServer();

    try {
      sandbox.addCluster({ name: CLUSTER, nodes, env: sandbox.cluster('healthy').env });
      await copyCluster(sandbox, CLUSTER, server);
      putBehind(sandbox, CLUSTER, server);
      await use(server);
    } finally {
      await server.stop();
    }
  }, { auto: true }],
});

const row = (page, name: string) => page.locator(`[data-testid=${ status.row }][data-name="${ name }"]`);

const jobWithoutProxy = {
  apiVersion: 'batch/v1',
  kind: 'Job',
  metadata: { namespace: 'kube-system', name: 'helm-install-late', labels: { 'helmcharts.helm.cattle.io/chart': 'late' } },
  spec: { template: { spec: { restartPolicy: 'OnFailure', containers: [{ name: 'helm', image: 'rancher/klipper-helm' }] } } },
};

test('follows a real server through changes and a restart, without a reload', async ({ page, dashboard, server }) => {
  const verdict = page.getByTestId(status.verdict);

  await dashboard.openDetail(CLUSTER, STATUS_TAB);
  await expect(verdict).toHaveAttribute('data-verdict', 'ok');
  await expect(page.getByTestId(status.live)).toBeVisible();

  await putObject(server, jobWithoutProxy);
  await expect(row(page, 'helm-install-late')).toHaveAttribute('data-state', 'missing');
  await expect(verdict).toHaveAttribute('data-verdict', 'problems');
  await deleteObject(server, jobWithoutProxy);
  await expect(verdict).toHaveAttribute('data-verdict', 'ok');

  await server.crash();
  await expect(verdict).toHaveAttribute('data-verdict', 'incomplete');
  await expect(row(page, `${ CLUSTER }-worker-1`)).toBeVisible();

  await server.recover();
  await expect(verdict).toHaveAttribute('data-verdict', 'ok', RECOVERY);
  await putObject(server, jobWithoutProxy);
  await expect(verdict).toHaveAttribute('data-verdict', 'problems');
});

test('shows a cluster member the nodes, and names the role that RBAC wants for the rest', async ({ page, dashboard, sandbox }) => {
  sandbox.role = 'member';
  await dashboard.openDetail(CLUSTER, STATUS_TAB);

  await expect(page.getByTestId(status.verdict)).toHaveAttribute('data-loading', 'false');
  await expect(page.getByTestId(status.verdict)).toHaveAttribute('data-verdict', 'incomplete');
  await expect(row(page, `${ CLUSTER }-worker-1`)).toBeVisible();
  await expect(page.getByTestId(status.unread)).toContainText('Cluster Owner');
  await expect(row(page, 'cattle-cluster-agent').and(page.locator('[data-state=confirmed]'))).toHaveCount(0);
});

test.describe('with more nodes than fit in one page', () => {
  test.use({ nodes: 260 });

  test('finds the one stale node, which is on the last page', async ({ page, dashboard, sandbox, server }) => {
    const lastPod = sandbox.cluster(CLUSTER).store.list('pod').findLast(({ metadata }) => metadata.name.startsWith('kube-proxy-'));
    const stalePod = JSON.parse(JSON.stringify(lastPod).replaceAll('proxy.example.com', 'old-proxy.example.com'));

    await deleteObject(server, lastPod);
    await putObject(server, stalePod);
    await dashboard.openDetail(CLUSTER, STATUS_TAB);

    await expect(page.getByTestId(status.verdict)).toHaveAttribute('data-loading', 'false');
    await expect(row(page, stalePod.spec.nodeName)).toHaveAttribute('data-state', 'differs');
    expect(sandbox.requests.filter(({ query }) => query.has('continue')).map(({ path }) => path.split('/').at(-1))).toEqual(expect.arrayContaining(['nodes', 'pods']));
  });
});

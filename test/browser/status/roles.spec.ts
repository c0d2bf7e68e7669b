import { expect, test } from './status-tab';

const ADMIN = 'Administrator';
const OWNER = 'you need: Cluster Owner';
const MEMBER = 'you need: Cluster Member';

// What each role may read follows pkg/data/management/role_data.go in rancher/rancher.
const ROLES = [
  { role: 'admin', verdict: 'ok', node: 'delivered', confirmed: ['cattle-cluster-agent', 'gitjob'], needs: [] },
  { role: 'owner', verdict: 'incomplete', node: 'delivered', confirmed: ['cattle-cluster-agent'], needs: [ADMIN] },
  { role: 'member', verdict: 'incomplete', node: 'unknown', confirmed: [], needs: [ADMIN, OWNER] },
  { role: 'read-only', verdict: 'incomplete', node: undefined, confirmed: [], needs: [ADMIN, OWNER, MEMBER] },
] as const;

for (const { role, verdict, node, confirmed, needs } of ROLES) {
  test.describe(role, () => {
    test.use({ sandboxOptions: { role } });

    test('sees what the role may, and which permission would show the rest', async ({ page, tab }) => {
      await tab.open('healthy', verdict);

      if (node) {
        await expect(tab.row('healthy-worker-1')).toHaveAttribute('data-state', node);
      } else {
        await expect(tab.part('noRows', tab.part('nodes'))).toContainText('There may be more');
      }
      for (const name of ['cattle-cluster-agent', 'gitjob']) {
        await expect(tab.row(name).and(page.locator('[data-state=confirmed]'))).toHaveCount(Number(confirmed.includes(name)));
      }
      for (const permission of [ADMIN, OWNER, MEMBER]) {
        expect(await tab.part('unreadReason').filter({ hasText: permission }).count() > 0, permission).toBe(needs.includes(permission));
      }
      await expect(tab.part('unreadReason').and(page.locator(':not([data-kind=denied])'))).toHaveCount(0);
    });
  });
}

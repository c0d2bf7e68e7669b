import type { OverviewRow } from '~/pkg/core/status/overview/build-overview';
import { attentionRank } from '~/pkg/core/status/overview/filters';
import type { Translate } from '~/shell/i18n';
import { resourceRoute } from '~/shell/resource-route';

export const GROUPINGS = ['none', 'proxy', 'difference'] as const;

export type Grouping = typeof GROUPINGS[number];

/** The shell's table sorts, searches and groups by a row's own fields. */
export interface TableRow extends OverviewRow {
  route?: string;
  rank: number;
  address: string;
  proxyText: string;
  credentialsText: string;
  findingText: string;
  group: string;
  groupOrder: string;
}

const COUNT_DIGITS = 6;

function statusRoute({ page }: OverviewRow): string | undefined {
  return page && `${ resourceRoute({ clusterId: 'local', apiVersion: 'provisioning.cattle.io/v1', kind: 'Cluster', ...page }) }#proxy-status`;
}

export function tableRows(rows: OverviewRow[], grouping: Grouping, t: Translate): TableRow[] {
  const [yes, no, same] = [t('overview.yes'), t('overview.no'), t('overview.group.same')];
  const groupNames = rows.map((row) => {
    const name = grouping === 'difference' && row.status !== 'unknown' ? row.difference || same : row.addresses.join(', ');

    return name || t(`overview.status.${ row.status }`);
  });
  const sizes = new Map<string, number>();

  groupNames.forEach((name) => sizes.set(name, (sizes.get(name) ?? 0) + 1));

  return rows.map((row, index) => {
    const groupName = groupNames[index] ?? '';
    const size = sizes.get(groupName) ?? 0;
    const credentialsText = row.hasCredentials ? yes : no;

    // Frozen, so that Vue leaves them alone.
    return Object.freeze({
      ...row,
      route: statusRoute(row),
      rank: attentionRank(row),
      address: row.addresses.join(', '),
      proxyText: row.proxies.join(' '),
      credentialsText: row.status === 'set' ? credentialsText : '',
      findingText: row.finding?.message ?? '',
      group: `${ groupName } (${ size })`,
      // Smallest first: the stragglers are what one looks for, and must not land on the last page.
      groupOrder: `${ String(size).padStart(COUNT_DIGITS, '0') } ${ groupName }`,
    });
  });
}

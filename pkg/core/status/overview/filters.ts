import { SEVERITIES, type OverviewRow } from './build-overview';

const FILTERS = new Map<string, (row: OverviewRow) => boolean>([
  ['all', () => true],
  ['findings', ({ finding }) => finding !== undefined && finding.severity !== 'hint'],
  ['differs', ({ difference }) => difference !== ''],
  ['credentials', ({ hasCredentials }) => hasCredentials],
  ['direct', ({ status }) => status === 'none'],
]);

export const NAMED_FILTERS = [...FILTERS.keys()];

const proxyFilterId = (address: string): string => `proxy:${ address }`;

/** One for each proxy in use, most used first. A cluster with two proxies is under both. */
export function proxyFilters(rows: OverviewRow[]): { id: string; address: string; count: number }[] {
  const counts = new Map<string, number>();

  rows.flatMap(({ addresses }) => addresses).forEach((address) => counts.set(address, (counts.get(address) ?? 0) + 1));

  return [...counts].map(([address, count]) => ({ id: proxyFilterId(address), address, count })).sort((a, b) => b.count - a.count);
}

/** `id` is one of `NAMED_FILTERS` or of `proxyFilters`. */
export function filterRows(rows: OverviewRow[], id: string): OverviewRow[] {
  return rows.filter(FILTERS.get(id) ?? (({ addresses }) => addresses.some((address) => proxyFilterId(address) === id)));
}

/** Ascending order puts errors first, then warnings, unread clusters, and proxied clusters that differ. */
export function attentionRank(row: OverviewRow): number {
  const reasons = [...SEVERITIES.slice(0, 2).map((severity) => row.finding?.severity === severity), row.status === 'unknown', row.status === 'set' && row.difference !== ''];

  return [...reasons, true].indexOf(true);
}

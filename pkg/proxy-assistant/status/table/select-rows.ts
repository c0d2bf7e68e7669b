import type { Diagnosis, Row, State } from '~/pkg/core/status/assess';

export type RowFilter = State | 'relevant' | 'history' | 'all';

export interface RowQuery {
  filter: RowFilter;
  search: string;
  /** The engine's order, problems first, unless a column is named. */
  sortBy?: 'name' | 'role';
  descending: boolean;
}

const collator = new Intl.Collator(undefined, { numeric: true });

/** The same while rows join or leave the diagnosis. */
export function diagnosisKey({ code, evidence, rowIds }: Diagnosis): string {
  return [code, evidence[0], rowIds.length > 1 ? '' : rowIds[0]].join(' ');
}

/** History and rows that need no proxy stay out of the way, unless they are unhealthy. */
function isRelevant(row: Row): boolean {
  return row.health.length > 0 || !(row.history || row.state === 'not-needed');
}

function filterOf(row: Row): RowFilter {
  return row.history ? 'history' : row.state;
}

export function countByFilter(rows: Row[]): Partial<Record<RowFilter, number>> {
  const counts: Partial<Record<RowFilter, number>> = { relevant: rows.filter(isRelevant).length, all: rows.length };

  for (const filter of rows.map(filterOf)) {
    counts[filter] = (counts[filter] ?? 0) + 1;
  }

  return counts;
}

function matches(row: Row, words: string[]): boolean {
  const text = `${ row.namespace ?? '' }/${ row.name } ${ row.kind } ${ row.role } ${ row.state } ${ row.health.map(({ label }) => label) }`.toLowerCase();

  return words.every((word) => text.includes(word));
}

/** Filters and sorts in place of the shell's table, whose own sort blocks the page for seconds at 10,000 rows. */
export function selectRows(rows: Row[], { filter, search, sortBy, descending }: RowQuery): Row[] {
  const words = search.toLowerCase().split(/[\s,]+/).filter(Boolean);
  // Whoever searches for a name wants to find it, also among the rows that are out of the way.
  const passes = (row: Row): boolean => filter === 'relevant' ? words.length > 0 || isRelevant(row) : filter === 'all' || filterOf(row) === filter;
  const selected = rows.filter((row) => passes(row) && (!words.length || matches(row, words)));

  if (sortBy) {
    selected.sort((a, b) => collator.compare(a[sortBy], b[sortBy]));
  }

  return descending ? selected.reverse() : selected;
}

import { provide } from 'vue';

export { default as SortableTable } from '@shell/components/SortableTable/index.vue';

export interface TableColumn {
  name: string;
  /** The shell writes this as HTML: pass translated text only. */
  label: string;
  /** The row's field to show, unless a `cell:NAME` slot does. */
  value?: string;
  sort?: string | string[];
  search?: string | string[] | false;
  width?: number | string;
}

/** What the table emits as `pagination-changed` when its parent does the paging. */
export interface TablePaging {
  page: number;
  filter: { searchQuery: string };
  sort: string[];
  descending: boolean;
}

/** On newer releases, a tab's label shows how many rows its tables hold. Call this during `setup` to keep ours out of it. */
export function useUncountedTables(): void {
  provide('update-count', () => undefined);
}

/** The table keeps these in its own data, and has no props for them. */
export function restorePaging(table: object | undefined, paging: { page: number; search: string; sortBy: string; descending: boolean }): void {
  const { page, search, sortBy, descending } = paging;

  Object.assign(table ?? {}, { page, searchQuery: search, eventualSearchQuery: search, sortBy, descending });
}

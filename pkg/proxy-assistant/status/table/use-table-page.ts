import { computed, type ComputedRef } from 'vue';
import type { Row } from '~/pkg/core/status/assess';
import type { TablePaging } from '~/shell/table';
import type { TableView } from '../status-view';
import { selectRows } from './select-rows';

/** Several tables share the page, so each is kept short. */
export const ROWS_PER_PAGE = 20;

interface TablePage {
  /** How many rows match, on all pages. */
  count: ComputedRef<number>;
  rows: ComputedRef<Row[]>;
  onPaging(paging: TablePaging): void;
}

export function useTablePage(allRows: () => Row[], query: TableView): TablePage {
  const selected = computed(() => selectRows(allRows(), query));

  return {
    count: computed(() => selected.value.length),
    rows: computed(() => {
      const page = Math.min(query.page, Math.ceil(selected.value.length / ROWS_PER_PAGE));

      return selected.value.slice((page - 1) * ROWS_PER_PAGE, page * ROWS_PER_PAGE);
    }),
    onPaging({ page, filter, sort: [field], descending }) {
      Object.assign(query, { page, search: filter.searchQuery, sortBy: field === 'name' || field === 'role' ? field : undefined, descending });
    },
  };
}

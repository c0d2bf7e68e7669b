<script setup lang="ts">
import { computed, ref } from 'vue';
import type { OverviewRow } from '~/pkg/core/status/overview/build-overview';
import { filterRows } from '~/pkg/core/status/overview/filters';
import { overviewCsv } from '~/pkg/core/status/overview/overview-csv';
import { useT } from '~/shell/i18n';
import { SortableTable, type TableColumn } from '~/shell/table';
import { downloadText } from '../ui/download';
import ClusterFilter from './ClusterFilter.vue';
import FindingCell from './FindingCell.vue';
import ProxyText from './ProxyText.vue';
import { GROUPINGS, tableRows, type Grouping, type TableRow } from './table-rows';

const props = defineProps<{ rows: OverviewRow[]; incomplete: boolean }>();
const t = useT();
const filter = ref('all');
const grouping = ref<Grouping>('none');
const table = ref<{ filteredRows: TableRow[] }>();

const shown = computed(() => tableRows(filterRows(props.rows, filter.value), grouping.value, t));

const columns: TableColumn[] = [
  { name: 'name', value: 'name', sort: ['name'], search: ['name', 'id'], width: '17%' },
  { name: 'proxy', value: 'address', sort: ['address', 'name'], search: ['proxyText', 'address'], width: '27%' },
  { name: 'credentials', value: 'credentialsText', sort: ['credentialsText:desc', 'name'], search: false as const, width: 110 },
  { name: 'finding', value: 'findingText', sort: ['rank', 'name'], search: ['findingText'] },
  { name: 'difference', value: 'difference', sort: ['difference:desc', 'name'], search: ['difference'], width: '22%' },
].map((column) => ({ ...column, label: t(`overview.column.${ column.name }`) }));

function exportCsv(): void {
  downloadText('proxy-overview.csv', overviewCsv(table.value?.filteredRows ?? []), 'text/csv');
}
</script>

<template>
  <SortableTable
    ref="table"
    class="clusters"
    :headers="columns"
    :rows="shown"
    key-field="id"
    default-sort-by="finding"
    :group-by="grouping === 'none' ? null : 'group'"
    :group-sort="grouping === 'none' ? null : 'groupOrder'"
    :table-actions="false"
    :row-actions="false"
    :no-rows-key="incomplete ? 'proxyAssistant.overview.unread' : 'proxyAssistant.overview.noRows'"
    paging
    component-testid="proxy-overview"
  >
    <template #header-left>
      <div class="controls">
        <ClusterFilter
          v-model="filter"
          :rows="rows"
        />
        <select
          v-model="grouping"
          data-testid="proxy-overview-group"
          :aria-label="t('overview.group.label')"
        >
          <option
            v-for="id in GROUPINGS"
            :key="id"
            :value="id"
          >
            {{ t(`overview.group.${ id }`) }}
          </option>
        </select>
        <button
          type="button"
          class="btn role-secondary"
          data-testid="proxy-overview-export"
          @click="exportCsv"
        >
          {{ t('overview.export') }}
        </button>
      </div>
    </template>
    <template #group-by="{ group }">
      <div
        class="group-tab"
        data-testid="proxy-overview-group-name"
      >
        {{ group.ref }}
      </div>
    </template>
    <template #cell:name="{ row }">
      <component
        :is="row.route ? 'router-link' : 'span'"
        :to="row.route"
        data-testid="proxy-overview-cluster"
      >
        {{ row.name }}
      </component>
    </template>
    <template #cell:proxy="{ row }">
      <ProxyText :proxy="row" />
    </template>
    <template #cell:finding="{ row }">
      <FindingCell :row="row" />
    </template>
    <template #cell:difference="{ row }">
      {{ row.difference || '—' }}
    </template>
  </SortableTable>
</template>

<style lang="scss" scoped>
.controls {
  display: flex;
  flex-wrap: wrap;
  gap: 8px 10px;

  select {
    width: auto;
    max-width: 320px;
    height: 40px;
    padding: 0 10px;
    text-overflow: ellipsis;
    appearance: auto;
  }
}

.clusters {
  // The shell draws the table's border as an outline, which a scrolling box would clip.
  padding: 1px;
  overflow-x: auto;

  :deep(td) {
    overflow-wrap: anywhere;
  }
}

// The name, the proxy and the finding stay in sight. The menus and the CSV still have the rest.
@container (max-width: 700px) {
  .clusters :deep(.fixed-header-actions) {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 0;
  }

  .clusters :deep(th:nth-child(2)) {
    width: 45%;
  }

  .clusters :deep(tr > :is(:nth-child(3), :nth-child(5))) {
    display: none;
  }
}
</style>

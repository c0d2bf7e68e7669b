<script setup lang="ts">
import { computed, watch } from 'vue';
import type { OverviewRow } from '~/pkg/core/status/overview/build-overview';
import { filterRows, NAMED_FILTERS, proxyFilters } from '~/pkg/core/status/overview/filters';
import { useT } from '~/shell/i18n';

const props = defineProps<{ rows: OverviewRow[] }>();
const filter = defineModel<string>({ required: true });
const t = useT();

const named = computed(() => NAMED_FILTERS.map((id) => ({ id, count: filterRows(props.rows, id).length })));
const proxies = computed(() => proxyFilters(props.rows));

// A refresh may find that the last cluster has left the chosen proxy.
watch(proxies, () => {
  if (![...named.value, ...proxies.value].some(({ id }) => id === filter.value)) {
    filter.value = 'all';
  }
});
</script>

<template>
  <select
    v-model="filter"
    data-testid="proxy-overview-filter"
    :aria-label="t('overview.filter.label')"
  >
    <option
      v-for="{ id, count } in named"
      :key="id"
      :value="id"
    >
      {{ t(`overview.filter.${ id }`) }} ({{ count }})
    </option>
    <optgroup
      v-if="proxies.length"
      :label="t('overview.filter.byProxy')"
    >
      <option
        v-for="{ id, address, count } in proxies"
        :key="id"
        :value="id"
      >
        {{ address }} ({{ count }})
      </option>
    </optgroup>
  </select>
</template>

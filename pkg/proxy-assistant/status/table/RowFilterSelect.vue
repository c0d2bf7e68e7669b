<script setup lang="ts">
import { computed } from 'vue';
import { STATES } from '~/pkg/core/status/assess';
import { useT } from '~/shell/i18n';
import type { RowFilter } from './select-rows';

const props = defineProps<{ counts: Partial<Record<RowFilter, number>>; table: string }>();
const filter = defineModel<RowFilter>({ required: true });
const t = useT();

const FILTERS: RowFilter[] = ['relevant', ...STATES, 'history', 'all'];

// The chosen filter stays when its last row is gone, so that the view does not jump.
const options = computed(() => FILTERS.filter((value) => value in props.counts || value === filter.value).map((value) => {
  const label = t(STATES.some((state) => state === value) ? `status.state.${ value }` : `status.table.filter.${ value }`);

  return { value, text: t('status.table.filter.option', { label, count: props.counts[value] ?? 0 }) };
}));
</script>

<template>
  <select
    v-model="filter"
    :aria-label="t('status.table.filter.label', { table })"
    data-testid="proxy-state-filter"
  >
    <option
      v-for="{ value, text } in options"
      :key="value"
      :value="value"
    >
      {{ text }}
    </option>
  </select>
</template>

<style lang="scss" scoped>
select {
  width: 170px;
  height: 32px;
  padding: 0 8px;
  appearance: auto;
}
</style>

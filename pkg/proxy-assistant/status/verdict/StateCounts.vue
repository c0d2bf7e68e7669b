<script setup lang="ts">
import { computed } from 'vue';
import { STATES, type Assessment } from '~/pkg/core/status/assess';
import { useT } from '~/shell/i18n';
import StateBadge from '../StateBadge.vue';

const props = defineProps<{ counts: Assessment['counts'] }>();
const t = useT();

const groups = computed(() => (['nodes', 'workloads'] as const)
  .map((table) => ({ table, states: STATES.filter((state) => props.counts[table][state] > 0) }))
  .filter(({ states }) => states.length));
</script>

<template>
  <dl
    v-if="groups.length"
    data-testid="proxy-counts"
  >
    <div
      v-for="{ table, states } in groups"
      :key="table"
    >
      <dt>{{ t(`status.table.${ table }`) }}</dt>
      <dd
        v-for="state in states"
        :key="state"
      >
        <StateBadge
          :state="state"
          :count="counts[table][state]"
        />
      </dd>
    </div>
  </dl>
</template>

<style lang="scss" scoped>
dl, div {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 5px;
  margin: 0;
}

dl {
  column-gap: 25px;
}

dd {
  margin: 0;
}
</style>

<script setup lang="ts">
import { computed } from 'vue';
import type { ContainerCheck } from '~/pkg/core/status/assess';
import { useT } from '~/shell/i18n';
import StateBadge from '../StateBadge.vue';
import ValueCell from './ValueCell.vue';

const props = defineProps<{ container: ContainerCheck }>();
const t = useT();

const title = computed(() => {
  const { init, name, pod } = props.container;
  const container = t(init ? 'status.row.initContainer' : 'status.row.container', { name });

  return pod ? t('status.row.inPod', { container, pod }) : container;
});
</script>

<template>
  <div
    data-testid="proxy-container"
    :data-name="container.name"
    :data-state="container.state"
  >
    <p><b class="mr-10">{{ title }}</b> <StateBadge :state="container.state" /></p>
    <table
      v-if="container.variables.length"
      :aria-label="title"
    >
      <thead>
        <tr>
          <th
            v-for="heading in ['variable', 'wanted', 'seen', 'result']"
            :key="heading"
            :class="heading"
          >
            {{ t(`status.row.${ heading }`) }}
          </th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="variable in container.variables"
          :key="variable.name"
          data-testid="proxy-variable"
          :data-name="variable.name"
        >
          <th scope="row">
            {{ variable.name }}
          </th>
          <ValueCell
            v-for="side in ['wanted', 'seen'] as const"
            :key="side"
            :variable="variable"
            :side="side"
          />
          <td :class="{ notable: variable.status !== 'same' }">
            {{ t(`status.row.check.${ variable.status }`) }}
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style lang="scss" scoped>
table {
  width: 100%;
  border-collapse: collapse;
  table-layout: fixed;
  font-size: 13px;

  thead > tr > th, tbody > tr > th, tbody > tr > td {
    padding: 4px 10px 4px 0;
    font-weight: normal;
    text-align: left;
    vertical-align: baseline;
  }

  tbody > tr > .notable {
    font-weight: bold;
  }
}

thead th {
  color: var(--input-label);
}

.variable, .result {
  width: 15%;
}
</style>

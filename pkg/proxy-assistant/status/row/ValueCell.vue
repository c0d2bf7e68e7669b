<script setup lang="ts">
import { computed } from 'vue';
import type { EntryCheck, VariableCheck } from '~/pkg/core/status/assess';
import { useT } from '~/shell/i18n';

const props = defineProps<{ variable: VariableCheck; side: 'wanted' | 'seen' }>();
const t = useT();

// What is missing shows on the wanted side, and what is extra on the seen side.
const belongsHere = ({ status }: EntryCheck): boolean => status === 'same' || (status === 'missing') === (props.side === 'wanted');

// A variable that is not set at all needs no list of the entries that it lacks.
const entries = computed(() => props.variable.seen ? props.variable.entries?.filter(belongsHere) : undefined);
</script>

<template>
  <td :data-testid="`proxy-${ side }`">
    <i v-if="!variable[side]">{{ t(variable.status === 'unknown' ? 'status.row.notVisible' : 'status.row.notSet') }}</i>
    <ul
      v-else-if="entries?.length"
      class="list-unstyled"
    >
      <li
        v-for="({ entry, status }, index) in entries"
        :key="index"
        :class="status"
      >
        <span class="value">{{ entry }}</span>{{ status === 'same' ? '' : ` (${ t(`status.row.entry.${ status }`) })` }}
      </li>
    </ul>
    <span
      v-else
      class="value"
    >{{ variable[side] }}</span>
  </td>
</template>

<style lang="scss" scoped>
.value {
  font-family: monospace;
  white-space: pre-wrap;
}

ul {
  display: flex;
  flex-wrap: wrap;
  gap: 3px;
  margin: 0;
}

li {
  padding: 0 5px;
  border: 1px solid var(--border);
  border-radius: var(--border-radius);

  &.missing, &.unwanted {
    border-color: var(--error);
    background: var(--error-banner-bg);
  }

  &.added {
    border-style: dashed;
  }
}
</style>

<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Row } from '~/pkg/core/status/assess/types';
import type { Status } from './reading/live-status';
import { isLoading, oldestRead } from './reading/unread-sources';
import RowsTable from './table/RowsTable.vue';
import { causeKey } from './table/select-rows';
import SharedCauses from './verdict/SharedCauses.vue';

/** Rows of any further cause give their own reason, so that the tables stay in sight. */
const MAX_CAUSES = 4;

const props = defineProps<{ status: Status; clusterId: string }>();
const chosenKey = ref<string>();

const causes = computed(() => props.status.assessment.causes.slice(0, MAX_CAUSES));
const chosenNumber = computed(() => causes.value.findIndex((cause) => causeKey(cause) === chosenKey.value) + 1);
const causeNumbers = computed(() => {
  const numbers = new Map<string, number>();

  causes.value.forEach((cause, index) => cause.rowIds.forEach((id) => numbers.set(id, index + 1)));

  return numbers;
});

const emptyReason = computed(() => {
  if (chosenNumber.value) {
    return 'filtered';
  }
  if (isLoading(props.status.sources)) {
    return 'loading';
  }

  return props.status.assessment.unread.length ? 'unread' : 'none';
});

function ofChosenCause(rows: Row[]): Row[] {
  return chosenNumber.value ? rows.filter(({ id }) => causeNumbers.value.get(id) === chosenNumber.value) : rows;
}
</script>

<template>
  <SharedCauses
    v-if="causes.length"
    v-model="chosenKey"
    :causes="causes"
    :rows="status.assessment.nodes.concat(status.assessment.workloads)"
  />
  <RowsTable
    v-for="table in ['nodes', 'workloads'] as const"
    :key="table"
    :table="table"
    :rows="ofChosenCause(status.assessment[table])"
    :cluster-id="clusterId"
    :cause-numbers="causeNumbers"
    :empty-reason="emptyReason"
    :stale-since="oldestRead(status.sources, 'stale')"
  />
</template>

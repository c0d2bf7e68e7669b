<script setup lang="ts">
import { computed, defineAsyncComponent, nextTick, ref, watch } from 'vue';
import type { Diagnosis, Row } from '~/pkg/core/status/assess';
import { useT } from '~/shell/i18n';
import { repairKey, useRepairs } from './use-repairs';

const RepairReview = defineAsyncComponent(() => import('./RepairReview.vue'));

const props = defineProps<{ subject: Row | Diagnosis }>();
const t = useT();
const repairs = useRepairs();
const repair = computed(() => repairs?.repairFor(props.subject));
const key = computed(() => repair.value && repairKey(repair.value));
const isRunning = computed(() => repairs?.started.get(key.value ?? '')?.progress.state === 'running');
const isAllowed = ref(false);
const isOpen = ref(false);
const button = ref<HTMLElement>();

// A review that is open must never turn into that of another repair.
watch(key, async (asked) => {
  isAllowed.value = false;
  isOpen.value = false;
  const answer = repair.value && await repairs?.isAllowed(repair.value);

  if (asked === key.value) {
    isAllowed.value = Boolean(answer);
  }
}, { immediate: true });

async function close(): Promise<void> {
  isOpen.value = false;
  await nextTick();
  button.value?.focus();
}
</script>

<template>
  <div v-if="repair && isAllowed">
    <RepairReview
      v-if="isOpen"
      :repair="repair"
      @close="close"
    />
    <button
      v-else
      ref="button"
      type="button"
      class="btn btn-sm role-primary"
      :class="{ disabled: isRunning }"
      :aria-disabled="isRunning"
      data-testid="proxy-repair"
      :data-repair="repair.kind"
      @click="isOpen = !isRunning"
    >
      {{ t(`repair.${ repair.kind }.button`, { name: repair.name }) }}
    </button>
  </div>
</template>

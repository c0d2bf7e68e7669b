<script setup lang="ts">
import { defineAsyncComponent, shallowRef, watch } from 'vue';
import type { RepairScene } from '../repair/use-repairs';

const NodeJobs = defineAsyncComponent(() => import('./NodeJobs.vue'));

const props = defineProps<{ scene?: RepairScene; isOpen: boolean }>();

// Once opened it stays, and keeps its last rows while the tab is hidden, so that a run goes on.
const kept = shallowRef<RepairScene>();

watch(() => [props.scene, props.isOpen] as const, ([scene, isOpen]) => {
  if (scene && (isOpen || kept.value)) {
    kept.value = scene;
  }
}, { immediate: true });
</script>

<template>
  <NodeJobs
    v-if="kept"
    v-show="isOpen"
    :cluster="kept.cluster"
    :context="kept.context"
    :rows="kept.assessment.nodes"
  />
</template>

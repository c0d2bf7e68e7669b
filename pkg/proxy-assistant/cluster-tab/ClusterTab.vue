<script setup lang="ts">
import { defineAsyncComponent, ref } from 'vue';
import type { ClusterModel } from '~/shell/cluster';
import ErrorBoundary from '../ui/ErrorBoundary.vue';
import { useVisibility } from '../ui/use-visibility';

const ClusterProxy = defineAsyncComponent(() => import('./ClusterProxy.vue'));

defineProps<{ resource?: ClusterModel }>();
const root = ref<HTMLElement>();
const { visible, wasShown } = useVisibility(root);
</script>

<template>
  <div
    ref="root"
    data-testid="proxy-cluster-tab"
  >
    <ErrorBoundary>
      <ClusterProxy
        v-if="wasShown"
        :resource="resource"
        :visible="visible"
      />
    </ErrorBoundary>
  </div>
</template>

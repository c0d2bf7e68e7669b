<script setup lang="ts">
import { defineAsyncComponent } from 'vue';
import type { ClusterContext } from '~/pkg/core/model';
import ErrorBoundary from '../../ui/ErrorBoundary.vue';

const TOOLS = {
  explainer: defineAsyncComponent(() => import('../../tools/diagnose/ErrorExplainer.vue')),
  nodeCheck: defineAsyncComponent(() => import('../../tools/diagnose/NodeCheck.vue')),
};

defineProps<{ context: ClusterContext; tool?: keyof typeof TOOLS }>();
</script>

<template>
  <div
    v-show="tool"
    data-testid="proxy-diagnosis-tool"
  >
    <ErrorBoundary>
      <!-- Kept alive so that a pasted log survives a look at the other tool. -->
      <KeepAlive>
        <component
          :is="TOOLS[tool]"
          v-if="tool"
          :key="tool"
          :context="context"
        />
      </KeepAlive>
    </ErrorBoundary>
  </div>
</template>

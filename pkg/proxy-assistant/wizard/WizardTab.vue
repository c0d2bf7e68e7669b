<script setup lang="ts">
import { defineAsyncComponent } from 'vue';
import type { ClusterModel } from '~/shell/cluster';
import ErrorBoundary from '../ui/ErrorBoundary.vue';

const WizardForm = defineAsyncComponent(() => import('./WizardForm.vue'));

defineProps<{ resource: ClusterModel }>();
</script>

<template>
  <div data-testid="proxy-wizard">
    <ErrorBoundary>
      <WizardForm :cluster="resource" />
    </ErrorBoundary>
  </div>
</template>

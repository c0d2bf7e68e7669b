<script setup lang="ts">
import { defineAsyncComponent } from 'vue';
import type { ClusterModel } from '~/shell/cluster';
import FaultBoundary from '../ui/FaultBoundary.vue';

const WizardForm = defineAsyncComponent(() => import('./WizardForm.vue'));

defineProps<{ resource: ClusterModel }>();
</script>

<template>
  <div data-testid="proxy-wizard">
    <FaultBoundary>
      <WizardForm :cluster="resource" />
    </FaultBoundary>
  </div>
</template>

<script setup lang="ts">
import type { Diagnosis } from '~/pkg/core/status/assess';
import { diagnosisKey } from '../table/select-rows';
import DiagnosisDetail from './DiagnosisDetail.vue';

defineProps<{ diagnoses: Diagnosis[] }>();
</script>

<template>
  <div>
    <details
      v-for="diagnosis in diagnoses"
      :key="diagnosisKey(diagnosis)"
      data-testid="proxy-other-diagnosis"
    >
      <summary>
        <i
          class="icon"
          :class="[`icon-${ diagnosis.severity }`, { 'text-error': diagnosis.severity === 'error' }]"
          aria-hidden="true"
        />
        {{ diagnosis.title }}
      </summary>
      <DiagnosisDetail :diagnosis="diagnosis" />
    </details>
  </div>
</template>

<style lang="scss" scoped>
summary {
  display: list-item;
  width: fit-content;
  line-height: 24px;
  cursor: pointer;
}

.diagnosis {
  margin: 4px 0 12px 16px;
}
</style>

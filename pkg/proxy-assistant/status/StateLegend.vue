<script setup lang="ts">
import { STATES } from '~/pkg/core/status/assess';
import { useT } from '~/shell/i18n';
import StateBadge from './StateBadge.vue';

const t = useT();
</script>

<template>
  <details>
    <summary>{{ t('status.legend.title') }}</summary>
    <dl>
      <template
        v-for="state in STATES"
        :key="state"
      >
        <dt><StateBadge :state="state" /></dt>
        <dd>{{ t(`status.legend.${ state }`) }}</dd>
      </template>
    </dl>
    <p>{{ t('status.legend.limit') }}</p>
  </details>
</template>

<style lang="scss" scoped>
summary {
  display: list-item;
  width: fit-content;
  cursor: pointer;
}

dl {
  display: grid;
  grid-template-columns: max-content 1fr;
  gap: 6px 10px;
  margin: 10px 0;
}

dd {
  margin: 0;
}
</style>

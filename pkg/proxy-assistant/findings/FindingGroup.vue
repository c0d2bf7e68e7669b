<script setup lang="ts">
import { computed } from 'vue';
import type { Finding, Fix } from '~/pkg/core/model';
import { useT } from '~/shell/i18n';
import FindingList from './FindingList.vue';

/** Errors and warnings, with the hints folded away. The slot follows the former. */
const props = defineProps<{ findings: Finding[]; fixable?: boolean }>();

defineEmits<{ fix: [finding: Finding, fix: Fix] }>();
const t = useT();
const serious = computed(() => props.findings.filter(({ severity }) => severity !== 'hint'));
const hints = computed(() => props.findings.filter(({ severity }) => severity === 'hint'));
</script>

<template>
  <FindingList
    :findings="serious"
    :fixable="fixable"
    @fix="(finding, fix) => $emit('fix', finding, fix)"
  />
  <slot />
  <details v-if="hints.length">
    <summary>{{ t('findings.hints', { count: hints.length }) }}</summary>
    <FindingList
      :findings="hints"
      :fixable="fixable"
      @fix="(finding, fix) => $emit('fix', finding, fix)"
    />
  </details>
</template>

<style lang="scss" scoped>
summary {
  display: list-item;
  width: fit-content;
  margin: 6px 0;
  cursor: pointer;
}
</style>

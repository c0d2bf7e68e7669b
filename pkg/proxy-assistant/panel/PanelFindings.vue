<script setup lang="ts">
import { computed } from 'vue';
import { envEntries } from '~/pkg/core/model/env';
import type { Finding, Fix } from '~/pkg/core/model/types';
import { applyFixWithTwin, withoutTwins } from '~/pkg/core/edit/twin-findings';
import FindingList from '../findings/FindingList.vue';
import { usePanel } from './use-panel';

const props = defineProps<{ findings: Finding[] }>();
const { form, mode } = usePanel();
const shown = computed(() => withoutTwins(props.findings, form.context.input));

function applyFix(finding: Finding, fix: Fix): void {
  form.env = envEntries(applyFixWithTwin(form.context.input, finding, fix).env);
}
</script>

<template>
  <FindingList
    :findings="shown"
    :fixable="mode === 'edit'"
    @fix="applyFix"
  />
</template>

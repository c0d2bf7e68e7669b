<script setup lang="ts">
import { applyFixWithTwin, NODE_NETWORK_EMPTY } from '~/pkg/core/edit';
import { envEntries, type Finding, type Fix } from '~/pkg/core/model';
import FindingGroup from '../findings/FindingGroup.vue';
import { usePanel } from './use-panel';

defineProps<{ findings: Finding[] }>();
const { form, mode } = usePanel();

function applyFix(finding: Finding, fix: Fix): void {
  if (finding.code === NODE_NETWORK_EMPTY) {
    form.fill(form.env, { isFix: true, facts: { skipNodeNetwork: true } });
  } else {
    form.fill(envEntries(applyFixWithTwin(form.context.input, finding, fix).env), { isFix: true });
  }
}
</script>

<template>
  <FindingGroup
    :findings="findings"
    :fixable="mode === 'edit'"
    @fix="applyFix"
  />
</template>

<script setup lang="ts">
import { computed } from 'vue';
import { problemsText, type ProfileProblem } from '~/pkg/core/cluster/profiles';
import type { Finding } from '~/pkg/core/model';
import FindingList from '../findings/FindingList.vue';

const props = defineProps<{ problems: ProfileProblem[]; withPaths?: boolean }>();

const findings = computed(() => props.problems.map((problem): Finding => (
  { code: problem.path, severity: 'error', field: 'HTTPS_PROXY', message: props.withPaths ? problemsText({ problems: [problem] }) : problem.message, fixes: [] }
)));
</script>

<template>
  <FindingList :findings="findings" />
</template>

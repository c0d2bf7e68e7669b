<script setup lang="ts">
import type { ClusterContext } from '~/pkg/core/config/cluster-context';

defineProps<{ context: ClusterContext }>();
</script>

<template>
  <p>{{ context.name }}</p>
</template>

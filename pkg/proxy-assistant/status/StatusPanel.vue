<script setup lang="ts">
import type { DetailCluster } from '~/shell/cluster';

defineProps<{ target: DetailCluster; active: boolean }>();
</script>

<template>
  <div>
    <slot />
  </div>
</template>

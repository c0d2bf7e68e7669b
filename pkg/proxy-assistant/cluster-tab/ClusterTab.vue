<script setup lang="ts">
import { ref } from 'vue';
import { useDetailCluster, type ClusterModel } from '~/shell/cluster';
import StatusPanel from '../status/StatusPanel.vue';
import { useVisible } from '../ui/use-visible';

const props = defineProps<{ resource?: ClusterModel }>();
const root = ref<HTMLElement>();
const visible = useVisible(root);
const target = useDetailCluster(() => props.resource);
</script>

<template>
  <div ref="root">
    <StatusPanel
      v-if="target"
      :target="target"
      :active="visible"
    />
  </div>
</template>

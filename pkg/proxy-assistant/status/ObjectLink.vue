<script setup lang="ts">
import { computed } from 'vue';
import type { ObjectRef } from '~/pkg/core/status/assess';
import { resourceRoute } from '~/shell/resource-route';
import { useStatusView } from './status-view';

const props = defineProps<{ object: ObjectRef; rowId?: string }>();
const view = useStatusView();
const route = computed(() => resourceRoute({ ...props.object, clusterId: props.object.side === 'local' ? 'local' : view.clusterId }));
</script>

<template>
  <router-link
    :to="route"
    data-testid="proxy-object-link"
    @click="view.leftFrom = rowId ?? ''"
  >
    {{ object.kind }} {{ [object.namespace, object.name].filter(Boolean).join('/') }}
  </router-link>
</template>

<style lang="scss" scoped>
a {
  min-height: 24px;
  line-height: 24px;
  text-decoration: underline;
}
</style>

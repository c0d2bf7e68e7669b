<script setup lang="ts">
import { computed, defineAsyncComponent } from 'vue';
import { trustedCaOf } from '~/pkg/core/cluster';
import type { ClusterContext } from '~/pkg/core/model';
import { useT } from '~/shell/i18n';

const NodeTrustLines = defineAsyncComponent(() => import('./NodeTrustLines.vue'));

const props = defineProps<{ context: ClusterContext }>();
const t = useT();
const pem = computed(() => trustedCaOf(props.context.input));
</script>

<template>
  <div v-if="pem">
    <p>{{ t('trust.beforeCommand') }}</p>
    <NodeTrustLines :pem="pem" />
    <p>{{ t('trust.thenCommand') }}</p>
  </div>
</template>

<script setup lang="ts">
import { computed } from 'vue';
import { identifyCluster } from '~/pkg/core/cluster';
import { readConnection } from '~/pkg/core/status/assess';
import { Banner } from '~/shell/components';
import { useT } from '~/shell/i18n';

/** The Cluster object that is being edited. */
const props = defineProps<{ cluster: object }>();
const t = useT();
const kind = computed(() => {
  const identity = identifyCluster(props.cluster);
  const { state, isReachedDirectly } = readConnection(identity);

  return state === 'disconnected' && !isReachedDirectly && (identity.provisioning ? 'provisioned' : 'registered');
});
</script>

<template>
  <Banner
    v-if="kind"
    color="warning"
    role="status"
    data-testid="proxy-disconnected-notice"
  >
    {{ t(`status.disconnected.${ kind }`) }}
  </Banner>
</template>

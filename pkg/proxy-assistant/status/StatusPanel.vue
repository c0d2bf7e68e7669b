<script setup lang="ts">
import { watch } from 'vue';
import type { ClusterFacts } from '~/pkg/core/status/assess/cluster-facts';
import type { DetailCluster } from '~/shell/cluster';
import SupportReport from './SupportReport.vue';
import StateLegend from './StateLegend.vue';
import StatusTables from './StatusTables.vue';
import { clusterKey, useStatus } from './use-status';
import UnreadSources from './verdict/UnreadSources.vue';
import VerdictBanner from './verdict/VerdictBanner.vue';

const props = defineProps<{ target: DetailCluster; active: boolean }>();
const emit = defineEmits<{ facts: [facts: ClusterFacts] }>();
const store = useStatus(() => props.target, () => props.active);

// Facts outlast a hidden tab, but not a change of cluster.
watch(() => store.status && JSON.stringify(store.status.facts), (_, __, onCleanup) => {
  // The parent checks every node's address, which gets a task apart from drawing the tables.
  const timer = setTimeout(() => store.status && emit('facts', store.status.facts));

  onCleanup(() => clearTimeout(timer));
});
watch(() => clusterKey(props.target), () => emit('facts', {}));
</script>

<template>
  <div
    class="proxy-status"
    data-testid="proxy-status-panel"
  >
    <VerdictBanner
      :status="store.status"
      :unread="store.unread"
      :polled-at="store.polledAt"
    />
    <slot />
    <template v-if="store.status">
      <p
        v-for="notice in store.status.assessment.notices"
        :key="notice.message"
        class="notice"
        data-testid="proxy-notice"
      >
        <i
          class="icon"
          :class="`icon-${ notice.severity }`"
          aria-hidden="true"
        />
        {{ notice.message }}
      </p>
      <UnreadSources
        v-if="store.unread.length"
        :groups="store.unread"
        @retry="store.retryNow()"
      />
      <StatusTables
        :status="store.status"
        :cluster-id="target.id ?? ''"
      />
      <StateLegend />
      <SupportReport
        :input="store.input"
        :target="target"
      />
    </template>
  </div>
</template>

<style lang="scss" scoped>
.proxy-status {
  display: flex;
  flex-direction: column;
  gap: 16px;
  line-height: 20px;
  overflow-wrap: anywhere;
  // A wide table scrolls by itself instead of widening the page.
  contain: inline-size;

  :deep(p) {
    line-height: inherit;
  }

  :deep(.icon) {
    vertical-align: middle;
  }
}

.notice {
  display: flex;
  gap: 8px;

  .icon {
    line-height: inherit;
  }
}
</style>

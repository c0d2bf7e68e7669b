<script setup lang="ts">
import type { ProxySummary } from '~/pkg/core/overview/proxy-summary';
import { useT } from '~/shell/i18n';

defineProps<{ proxy: ProxySummary; withList?: boolean }>();
const t = useT();

/** Where a long list may wrap. */
const AFTER_COMMA = /(?<=,)/;
</script>

<template>
  <div class="proxy-text">
    <template v-if="proxy.status === 'set'">
      <div
        v-for="url in proxy.proxies"
        :key="url"
      >
        {{ url }}
      </div>
      <div v-if="withList">
        {{ t('overview.list') }}
        <span
          v-for="(entry, index) in (proxy.noProxy || t('overview.emptyList')).split(AFTER_COMMA)"
          :key="index"
        >{{ entry }}<wbr></span>
      </div>
    </template>
    <template v-else>
      {{ t(`overview.status.${ proxy.status }`) }}
    </template>
  </div>
</template>

<style lang="scss" scoped>
.proxy-text {
  overflow-wrap: anywhere;
}
</style>

<script setup lang="ts">
import type { ProxySummary } from '~/pkg/core/status/overview';
import { useT } from '~/shell/i18n';
import CommaList from '../ui/CommaList.vue';

defineProps<{ proxy: ProxySummary; withList?: boolean }>();
const t = useT();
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
        <CommaList :text="proxy.noProxy || t('overview.emptyList')" />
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

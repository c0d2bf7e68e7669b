<script setup lang="ts">
import type { OverviewRow } from '~/pkg/core/status/overview/build-overview';
import { useT } from '~/shell/i18n';

defineProps<{ row: OverviewRow }>();
const t = useT();
</script>

<template>
  <div
    v-if="row.finding"
    class="finding"
    :title="row.finding.message"
  >
    <i
      v-if="row.finding.severity !== 'hint'"
      class="icon mr-5"
      :class="`icon-${ row.finding.severity } text-${ row.finding.severity }`"
      aria-hidden="true"
    />
    <strong>{{ t('overview.finding', { severity: row.finding.severity, more: row.findingCount - 1 }) }}</strong>
    {{ row.finding.message }}
  </div>
  <span v-else>{{ row.status === 'unknown' ? t('overview.status.unknown') : '—' }}</span>
</template>

<style lang="scss" scoped>
// The cluster's own tab has the whole text.
.finding {
  display: -webkit-box;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
</style>

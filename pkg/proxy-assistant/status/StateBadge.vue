<script setup lang="ts">
import type { State } from '~/pkg/core/status/assess';
import { BadgeState } from '~/shell/components';
import { useT } from '~/shell/i18n';

defineProps<{ state: State; count?: number; quiet?: boolean }>();

const LOOKS: Record<State, { tone: string; icon: string }> = {
  confirmed: { tone: 'good', icon: 'icon-checkmark' },
  delivered: { tone: 'good', icon: 'icon-checkmark' },
  pending: { tone: 'busy', icon: 'icon-refresh' },
  differs: { tone: 'bad', icon: 'icon-error' },
  missing: { tone: 'bad', icon: 'icon-error' },
  'not-needed': { tone: 'plain', icon: 'icon-minus' },
  unknown: { tone: 'unsure', icon: 'icon-question-mark' },
};

const t = useT();
</script>

<template>
  <BadgeState
    class="proxy-state"
    :color="quiet ? 'plain' : LOOKS[state].tone"
    :icon="LOOKS[state].icon"
    :label="count === undefined ? t(`status.state.${ state }`) : t('status.count', { count, state: t(`status.state.${ state }`) })"
  />
</template>

<style lang="scss" scoped>
// The shell's own badge colours rest on variables that older dashboards lack.
span.badge-state.proxy-state {
  max-width: none;
  padding: 1px 8px;
  border-color: var(--border);
  background-color: var(--body-bg);
  color: var(--body-text);
  font-size: 12px;
  line-height: 18px;
  white-space: nowrap;

  :deep(.icon) {
    font-size: 12px;
  }

  @each $tone, $colour in (good: 'success', busy: 'info', bad: 'error', unsure: 'warning') {
    &.#{$tone} {
      border-color: var(--#{$colour});
      // A tint over the page's colour, so that it looks the same inside a coloured banner.
      background-image: linear-gradient(var(--#{$colour}-banner-bg) 0 0);
    }
  }

  &.good {
    border-color: transparent;
  }
}
</style>

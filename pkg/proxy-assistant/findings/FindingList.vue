<script setup lang="ts">
import type { Finding, Fix, Severity } from '~/pkg/core/model/types';
import { useT } from '~/shell/i18n';
import { keepFocusInSection } from '../ui/keep-focus';

const ICONS: Record<Severity, string> = { error: 'icon-error', warning: 'icon-warning', hint: 'icon-info' };

defineProps<{ findings: Finding[]; fixable?: boolean }>();
const emit = defineEmits<{ fix: [finding: Finding, fix: Fix] }>();
const t = useT();

function choose(event: Event, finding: Finding, fix: Fix): void {
  keepFocusInSection(event);
  emit('fix', finding, fix);
}
</script>

<template>
  <ul
    v-if="findings.length"
    class="findings"
  >
    <li
      v-for="(finding, index) in findings"
      :key="index"
      :class="finding.severity"
      data-testid="proxy-finding"
      :data-code="finding.code"
      :data-severity="finding.severity"
    >
      <i
        class="icon"
        :class="ICONS[finding.severity]"
        aria-hidden="true"
      />
      <span class="message"><strong>{{ t(`findings.${ finding.severity }`) }}</strong> {{ finding.message }}</span>
      <!-- A mousedown would blur the field, and the layout could move the button before the click. -->
      <button
        v-for="fix in fixable ? finding.fixes : []"
        :key="fix.id"
        type="button"
        class="btn btn-sm role-secondary"
        data-testid="proxy-fix"
        @mousedown.prevent
        @click="choose($event, finding, fix)"
      >
        {{ fix.label }}
      </button>
    </li>
  </ul>
</template>

<style lang="scss" scoped>
.findings {
  margin: 0;
  padding: 0;
  list-style: none;
}

li {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 6px 10px;
  margin: 6px 0;
  padding: 6px 10px;
  border-left: 4px solid var(--info);
  background: var(--info-banner-bg);

  &.error {
    border-color: var(--error);
    background: var(--error-banner-bg);
  }

  &.warning {
    border-color: var(--warning);
    background: var(--warning-banner-bg);
  }
}

.message {
  flex: 1 1 280px;
  line-height: 1.4;
  overflow-wrap: anywhere;
}

.btn {
  max-width: 100%;
  height: auto;
  white-space: normal;
  overflow-wrap: anywhere;
}
</style>

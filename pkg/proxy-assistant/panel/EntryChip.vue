<script setup lang="ts">
import { computed } from 'vue';
import type { NeededEntry } from '~/pkg/core/cluster';
import type { Severity } from '~/pkg/core/model';
import { maskProxyValue } from '~/pkg/core/proxy';
import { useT } from '~/shell/i18n';

/** `need` marks an automatic entry. A `removed` one only keeps its place. */
const props = defineProps<{ text: string; editable: boolean; need?: NeededEntry; severity?: Severity; removed?: boolean }>();

defineEmits<{ edit: []; remove: [click: MouseEvent] }>();
const t = useT();
const shown = computed(() => (props.text.includes('@') ? maskProxyValue(props.text) : props.text).replace(/\s/g, '␣') || t('noProxy.emptyEntry'));
const why = computed(() => props.need && t('noProxy.automatic', { reason: props.need.reason }));
</script>

<template>
  <span
    class="chip"
    :class="[severity, { automatic: need, removed }]"
    :title="why"
    :data-automatic="need && ''"
  >
    <button
      v-if="editable && !removed"
      type="button"
      class="text"
      :aria-label="t('noProxy.edit', { entry: shown })"
      :aria-description="why"
      data-testid="proxy-entry"
      @mousedown.prevent
      @click="$emit('edit')"
      v-text="shown"
    />
    <span
      v-else
      class="text"
      :data-testid="removed ? undefined : 'proxy-entry'"
      v-text="shown"
    />
    <small v-if="need">{{ need.label }}</small>
    <button
      v-if="editable"
      type="button"
      class="remove"
      :aria-label="t('noProxy.remove', { entry: shown })"
      @mousedown.prevent
      @click="$emit('remove', $event)"
    >
      <i
        class="icon icon-close icon-sm"
        aria-hidden="true"
      />
    </button>
  </span>
</template>

<style lang="scss" scoped>
.chip {
  display: inline-flex;
  align-items: center;
  max-width: 100%;
  border: 1px solid var(--border);
  border-radius: var(--border-radius);
  background: var(--box-bg);

  &.automatic {
    border-style: dashed;
    border-color: var(--input-label);
    background: none;
  }

  &.error {
    border-color: var(--error);
    background: var(--error-banner-bg);
  }

  &.warning {
    border-color: var(--warning);
    background: var(--warning-banner-bg);
  }
}

.text, .remove {
  min-width: 24px;
  min-height: 26px;
  padding: 3px 6px;
  border: 0;
  background: none;
  color: var(--body-text);
  font: 13px/20px monospace;
  text-align: left;
  white-space: normal;
  overflow-wrap: anywhere;
}

small {
  color: var(--input-label);
  font-size: 12px;
  white-space: nowrap;

  &:last-child {
    padding-right: 6px;
  }
}

.removed {
  .text {
    text-decoration: line-through;
  }

  .remove {
    visibility: hidden;
  }
}

button:hover {
  color: var(--link);
}

button:focus-visible {
  outline: 2px solid var(--primary-keyboard-focus, var(--primary));
}
</style>

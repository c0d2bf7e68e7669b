<script setup lang="ts">
import { computed } from 'vue';
import { maskProxyValue } from '~/pkg/core/proxy/secrets/mask';
import { useT } from '~/shell/i18n';

const props = defineProps<{ text: string; editable: boolean }>();

defineEmits<{ edit: []; remove: [] }>();
const t = useT();
const shown = computed(() => (props.text.includes('@') ? maskProxyValue(props.text) : props.text).replace(/\s/g, '␣') || t('noProxy.emptyEntry'));
</script>

<template>
  <span
    class="entry"
    data-testid="proxy-entry"
  >
    <template v-if="editable">
      <button
        type="button"
        :aria-label="t('noProxy.edit', { entry: shown })"
        @mousedown.prevent
        @click="$emit('edit')"
        v-text="shown"
      />
      <button
        type="button"
        :aria-label="t('noProxy.remove', { entry: shown })"
        @mousedown.prevent
        @click="$emit('remove')"
      >
        <i
          class="icon icon-close icon-sm"
          aria-hidden="true"
        />
      </button>
    </template>
    <span
      v-else
      v-text="shown"
    />
  </span>
</template>

<style lang="scss" scoped>
.entry {
  display: inline-flex;
  max-width: 100%;
  border: 1px solid var(--border);
  border-radius: var(--border-radius);
  background: var(--box-bg);

  > * {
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

  > button:hover {
    color: var(--link);
  }

  > button:focus-visible {
    outline: 2px solid var(--primary-keyboard-focus, var(--primary));
  }
}
</style>

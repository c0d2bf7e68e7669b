<script setup lang="ts">
import { useT } from '~/shell/i18n';
import CopyButton from './CopyButton.vue';
import { downloadText } from './download';

defineProps<{ text: string; file: string; type?: string; copyLabel?: string }>();
const t = useT();
</script>

<template>
  <CopyButton
    :text="text"
    :label="copyLabel"
  />
  <button
    type="button"
    class="btn btn-sm role-secondary"
    @click="downloadText(file, text, type)"
  >
    <i
      class="icon icon-download mr-5"
      aria-hidden="true"
    />
    {{ t('ui.download', { file }) }}
  </button>
</template>

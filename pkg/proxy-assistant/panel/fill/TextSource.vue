<script setup lang="ts">
import { ref } from 'vue';
import { useT } from '~/shell/i18n';
import ActionRow from '../../ui/ActionRow.vue';

const text = defineModel<string>({ required: true });
const emit = defineEmits<{ read: [source: string | File] }>();
const t = useT();
const filePicker = ref<HTMLInputElement>();

function readFile(): void {
  const file = filePicker.value?.files?.[0];

  if (file && filePicker.value) {
    emit('read', file);
    // Otherwise choosing the same file again would fire no event.
    filePicker.value.value = '';
  }
}
</script>

<template>
  <textarea
    v-model="text"
    rows="5"
    :aria-label="t('fill.textLabel')"
    :placeholder="t('fill.textPlaceholder')"
    data-testid="proxy-fill-text"
    spellcheck="false"
  />
  <ActionRow>
    <button
      type="button"
      class="btn btn-sm role-primary"
      :disabled="!text.trim()"
      data-testid="proxy-fill-read"
      @click="emit('read', text)"
    >
      {{ t('fill.read') }}
    </button>
    <button
      type="button"
      class="btn btn-sm role-secondary"
      @click="filePicker?.click()"
    >
      {{ t('fill.file') }}
    </button>
    <input
      ref="filePicker"
      type="file"
      hidden
      data-testid="proxy-fill-file"
      @change="readFile"
    >
  </ActionRow>
</template>

<style lang="scss" scoped>
textarea {
  font-family: monospace;
}
</style>

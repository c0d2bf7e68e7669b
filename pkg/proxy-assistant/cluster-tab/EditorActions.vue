<script setup lang="ts">
import { computed } from 'vue';
import { Banner } from '~/shell/components';
import { useT } from '~/shell/i18n';
import ActionRow from '../ui/ActionRow.vue';
import { useEditorStore } from './editor-store';

defineProps<{ clusterId: string; question: string; canSave: boolean }>();
const emit = defineEmits<{ cancel: [] }>();
const t = useT();
const editor = useEditorStore();
const isAsking = computed(() => editor.progress.step === 'confirming');
const isSaving = computed(() => editor.progress.step === 'saving');
const problem = computed(() => editor.progress.step === 'failed' ? t('editor.failed', { reason: editor.progress.reason }) : '');

function ask(asking: boolean): void {
  editor.progress = { step: asking ? 'confirming' : 'editing' };
}
</script>

<template>
  <div
    role="alert"
    data-testid="proxy-editor-problem"
  >
    <Banner
      v-if="problem"
      color="error"
    >
      {{ problem }}
    </Banner>
  </div>
  <ActionRow>
    <button
      type="button"
      class="btn role-secondary"
      :disabled="isSaving"
      @click="emit('cancel')"
    >
      {{ t('editor.cancel') }}
    </button>
    <!-- Confirming is another button in another place, so that a double click cannot save. -->
    <button
      type="button"
      class="btn"
      :class="isAsking ? 'role-secondary' : 'role-primary'"
      :disabled="!canSave || isSaving"
      data-testid="proxy-editor-save"
      @click="ask(!isAsking)"
    >
      {{ t(isSaving ? 'editor.saving' : isAsking ? 'editor.notYet' : 'editor.save') }}
    </button>
    <span role="status">{{ isAsking ? question : '' }}</span>
    <button
      v-if="isAsking"
      type="button"
      class="btn role-primary"
      :disabled="!canSave"
      data-testid="proxy-editor-confirm"
      @click="editor.save(clusterId)"
    >
      {{ t('editor.confirm') }}
    </button>
  </ActionRow>
</template>

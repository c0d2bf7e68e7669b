<script setup lang="ts">
import { useT } from '~/shell/i18n';
import CodeBlock from '../ui/CodeBlock.vue';
import CopyButton from '../ui/CopyButton.vue';
import TextWithCode from '../ui/TextWithCode.vue';

/** `subject` tells this command from the page's others for a screen reader. `isAlternative`: another step leads. */
defineProps<{ step?: string; command?: string; subject?: string; isAlternative?: boolean }>();
const t = useT();
</script>

<template>
  <div
    v-if="step || command"
    class="next-step"
    :data-testid="isAlternative ? undefined : 'proxy-next-step'"
  >
    <p v-if="step">
      <b v-if="!isAlternative">{{ t('status.row.nextStep') }}</b> <TextWithCode :text="step" />
    </p>
    <div
      v-if="command"
      class="command"
    >
      <CodeBlock
        :text="command"
        :label="t('status.row.command', { subject: subject ?? '' })"
      />
      <CopyButton :text="command" />
    </div>
  </div>
</template>

<style lang="scss" scoped>
.command {
  display: flex;
  align-items: flex-start;
  gap: 10px;
  margin-top: 5px;

  pre.code-block {
    flex: 1;
    min-width: 0;
    margin: 0;
    padding: 6px 10px;
    font-size: 12px;
  }
}
</style>

<script setup lang="ts">
import { ref } from 'vue';
import { useT } from '~/shell/i18n';
import CodeBlock from '../../ui/CodeBlock.vue';

/** `text` is called only while the preview is open: it can be long. */
defineProps<{ text: () => string }>();
const t = useT();
const isOpen = ref(false);
</script>

<template>
  <details @toggle="isOpen = ($event.target as HTMLDetailsElement).open">
    <summary>{{ t('nodeProbe.manifest') }}</summary>
    <CodeBlock
      v-if="isOpen"
      :text="text()"
      :label="t('nodeProbe.manifest')"
      data-testid="proxy-manifest"
    />
  </details>
</template>

<style lang="scss" scoped>
summary {
  display: list-item;
  width: fit-content;
  margin-top: 8px;
  cursor: pointer;
}
</style>

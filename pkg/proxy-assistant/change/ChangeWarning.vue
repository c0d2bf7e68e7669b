<script setup lang="ts">
import type { ChangeWarning } from '~/pkg/core/edit';
import { Banner } from '~/shell/components';
import { useT } from '~/shell/i18n';
import CodeBlock from '../ui/CodeBlock.vue';
import CopyButton from '../ui/CopyButton.vue';

defineProps<{ warning: ChangeWarning }>();
const t = useT();
</script>

<template>
  <Banner
    class="change-warning"
    color="warning"
    :data-code="warning.code"
  >
    <div class="text">
      {{ warning.message }}
      <template v-if="warning.command">
        <CodeBlock
          :text="warning.command"
          :label="t('review.command')"
        />
        <CopyButton :text="warning.command" />
      </template>
    </div>
  </Banner>
</template>

<style lang="scss" scoped>
.change-warning {
  margin: 6px 0;
}

.text {
  flex: 1;
  min-width: 0;
}
</style>

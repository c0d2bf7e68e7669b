<script setup lang="ts">
import { useT } from '~/shell/i18n';
import type { UnreadGroup } from '../reading/unread-sources';
import UnreadReason from './UnreadReason.vue';

defineProps<{ groups: UnreadGroup[] }>();
defineEmits<{ retry: [] }>();
const t = useT();
</script>

<template>
  <section data-testid="proxy-unread">
    <header>
      <h3>{{ t('status.unread.title') }}</h3>
      <template v-if="groups.some(({ kind }) => kind !== 'loading')">
        <span class="text-muted">{{ t('status.unread.retrying') }}</span>
        <button
          type="button"
          class="btn btn-sm role-secondary"
          data-testid="proxy-retry"
          @click="$emit('retry')"
        >
          {{ t('status.unread.retry') }}
        </button>
      </template>
    </header>
    <ul class="list-unstyled">
      <UnreadReason
        v-for="group in groups"
        :key="group.key"
        :group="group"
      />
    </ul>
  </section>
</template>

<style lang="scss" scoped>
header {
  display: flex;
  align-items: center;
  gap: 10px;
  min-height: 30px;

  h3 {
    margin: 0 auto 0 0;
  }
}

ul {
  display: grid;
  gap: 6px;
  margin: 0;
}
</style>

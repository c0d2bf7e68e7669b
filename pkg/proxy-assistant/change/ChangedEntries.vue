<script setup lang="ts">
import { computed } from 'vue';
import { useT } from '~/shell/i18n';

/** Of a longer list, only the changed entries are written out. */
const MOST_SHOWN = 15;

const props = defineProps<{ list: string; changed: string[]; mark: 'del' | 'ins' }>();
const t = useT();
const entries = computed(() => props.list.split(','));
const marked = computed(() => new Set(props.changed));
const shown = computed(() => entries.value.length > MOST_SHOWN ? props.changed : entries.value);
</script>

<template>
  <template
    v-for="(entry, index) in shown"
    :key="index"
  >
    <component :is="marked.has(entry) ? mark : 'span'">
      {{ entry }}
    </component>{{ index < shown.length - 1 ? ', ' : '' }}
  </template>
  <small v-if="shown.length < entries.length">{{ t('review.unchanged', { count: entries.length - shown.length }) }}</small>
</template>

<style lang="scss" scoped>
del, ins {
  padding: 0 2px;
  font-weight: bold;
}

del {
  background: var(--error-banner-bg);
}

ins {
  background: var(--success-banner-bg);
}
</style>

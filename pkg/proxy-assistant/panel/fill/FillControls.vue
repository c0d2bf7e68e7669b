<script setup lang="ts">
import { defineAsyncComponent, ref } from 'vue';
import type { EnvVar } from '~/pkg/core/model/types';
import { looksLikeConfig } from '~/pkg/core/formats/read/looks-like-config';
import { Banner } from '~/shell/components';
import { useT } from '~/shell/i18n';
import { usePanel } from '../use-panel';
import ActionRow from '../../ui/ActionRow.vue';
import { keepFocusInSection } from '../../ui/keep-focus';
import TextSource from './TextSource.vue';
import { useFill } from './use-fill';

const ClusterSource = defineAsyncComponent(() => import('./ClusterSource.vue'));
const SOURCES = ['text', 'cluster'] as const;

const t = useT();
const { form } = usePanel();
const fill = useFill(form);
const source = ref<typeof SOURCES[number]>();
const text = ref('');
const outcome = ref<HTMLElement>();

function close(): void {
  source.value = undefined;
  text.value = '';
  outcome.value?.focus();
}

async function read(from: string | File): Promise<void> {
  if (await fill.fromText(from)) {
    close();
  }
}

function copy(env: EnvVar[], notes: string[]): void {
  fill.withVariables(env, notes);
  close();
}

function undo(event: Event): void {
  keepFocusInSection(event);
  fill.undo();
}

/** Takes over a paste into any one-line field, if it is a whole configuration. */
async function interceptPaste(event: ClipboardEvent): Promise<void> {
  const pasted = event.clipboardData?.getData('text/plain') ?? '';

  if (!(event.target instanceof HTMLInputElement) || event.target.autocomplete === 'new-password' || !looksLikeConfig(pasted)) {
    return;
  }
  event.preventDefault();
  if (!await fill.fromText(pasted)) {
    text.value = pasted;
    source.value = 'text';
  }
  outcome.value?.scrollIntoView({ block: 'nearest' });
}

defineExpose({ interceptPaste });
</script>

<template>
  <ActionRow>
    <button
      v-for="name in SOURCES"
      :key="name"
      type="button"
      class="btn btn-sm role-secondary"
      :aria-expanded="source === name"
      :data-testid="`proxy-fill-from-${ name }`"
      @click="source = source === name ? undefined : name"
    >
      {{ t(`fill.from.${ name }`) }}
    </button>
  </ActionRow>
  <TextSource
    v-if="source === 'text'"
    v-model="text"
    @read="read"
  />
  <ClusterSource
    v-if="source === 'cluster'"
    @copy="copy"
  />
  <div
    ref="outcome"
    class="outcome"
    role="status"
    tabindex="-1"
    data-testid="proxy-fill-outcome"
  >
    <Banner
      v-if="fill.problem && source === 'text'"
      color="error"
    >
      {{ fill.problem }}
    </Banner>
    <Banner
      v-else-if="fill.notes.length"
      color="info"
    >
      <span>{{ fill.notes.join(' ') }}</span>
      <button
        type="button"
        class="btn btn-sm role-secondary ml-10"
        data-testid="proxy-fill-undo"
        @click="undo"
      >
        {{ t('fill.undo') }}
      </button>
    </Banner>
  </div>
</template>

<style lang="scss" scoped>
.outcome {
  outline: none;
  overflow-wrap: anywhere;
}
</style>

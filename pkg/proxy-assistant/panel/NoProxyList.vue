<script setup lang="ts">
import { computed, nextTick, ref } from 'vue';
import { effectiveValue } from '~/pkg/core/model/env';
import { createFieldWriter } from '~/pkg/core/edit/field-writer';
import { findingsByEntry, pointsIntoNoProxy } from '~/pkg/core/edit/place-findings';
import { LabeledInput } from '~/shell/components';
import { useT } from '~/shell/i18n';
import ActionRow from '../ui/ActionRow.vue';
import NoProxyEntry from './NoProxyEntry.vue';
import PanelFindings from './PanelFindings.vue';
import { useEntryEditor } from './use-entry-editor';
import { useNeededEntries } from './use-needed-entries';
import { usePanel } from './use-panel';
import { useTypedValue } from './use-typed-value';

const t = useT();
const { form } = usePanel();
const root = ref<HTMLElement>();
const { editable, missing, add } = useNeededEntries();
const list = computed(() => effectiveValue(form.env, 'NO_PROXY'));
const write = createFieldWriter();
const editor = useEntryEditor(useTypedValue(() => list.value, (value) => {
  form.env = write(form.env, ['NO_PROXY'], value);
}));
const { entries, draft } = editor;
const editedPosition = computed(() => draft.value?.isNew === false ? draft.value.before.length : -1);

const findings = computed(() => form.findings.filter(({ field }) => field === 'NO_PROXY'));
const byEntry = computed(() => findingsByEntry(findings.value.filter((finding) => pointsIntoNoProxy(finding, form.env)), list.value));
const besideAnEntry = computed(() => new Set([...byEntry.value].flatMap(([position, placed]) => position < entries.value.length ? placed : [])));
const aboutTheList = computed(() => findings.value.filter((finding) => !besideAnEntry.value.has(finding)));

async function focus(selector: string): Promise<void> {
  await nextTick();
  (root.value?.querySelector<HTMLElement>(selector) ?? root.value?.querySelector<HTMLElement>('.new-entry input'))?.focus();
}

const focusEntry = (position: number): Promise<void> => focus(`.entries > li:nth-child(${ position + 1 }) button`);

function edit(position: number): void {
  editor.edit(position);
  focus('.edited-entry');
}

function leaveEdit(how: () => void): void {
  const position = editedPosition.value;

  how();
  focusEntry(position);
}

function remove(position: number): void {
  editor.remove(position);
  focusEntry(position);
}

function typeNew(event: Event): void {
  const input = event.target as HTMLInputElement;

  editor.type(input.value, true);
  // After a lone comma the draft is as empty as before, so Vue sees nothing to clear.
  if (input.value !== draft.value?.text) {
    input.value = draft.value?.text ?? '';
  }
}

/** A one-line input would join pasted lines with spaces. */
function pasteLines(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData('text/plain').trim() ?? '';

  if (!event.defaultPrevented && text.includes('\n')) {
    event.preventDefault();
    editor.finish();
    editor.type(`${ text.replace(/[\r\n]+/g, ',') },`, true);
    editor.finish();
  }
}
</script>

<template>
  <div ref="root">
    <ul
      v-if="entries.length"
      class="entries"
      :aria-label="t('noProxy.entries', { count: entries.length })"
    >
      <li
        v-for="(entry, position) in entries"
        :key="position"
        v-memo="[entry, editable, byEntry.get(position), position === editedPosition && draft]"
        :class="{ faulty: byEntry.has(position) }"
      >
        <input
          v-if="position === editedPosition"
          class="edited-entry"
          :value="draft?.text"
          :aria-label="t('noProxy.editing')"
          spellcheck="false"
          @input="editor.type(($event.target as HTMLInputElement).value, false)"
          @keydown.enter.prevent="leaveEdit(editor.finish)"
          @keydown.esc.stop="leaveEdit(editor.cancel)"
          @blur="position === editedPosition && editor.finish()"
        >
        <NoProxyEntry
          v-else
          :text="entry"
          :editable="editable"
          @edit="edit(position)"
          @remove="remove(position)"
        />
        <PanelFindings
          v-if="byEntry.has(position)"
          :findings="byEntry.get(position) ?? []"
        />
      </li>
    </ul>
    <p v-else-if="!editable">
      {{ t('noProxy.none') }}
    </p>
    <LabeledInput
      v-if="editable"
      class="new-entry"
      :value="draft?.isNew ? draft.text : ''"
      :label="t('noProxy.add')"
      :placeholder="t('noProxy.placeholder')"
      data-testid="proxy-new-entry"
      spellcheck="false"
      @input="typeNew"
      @paste="pasteLines"
      @keydown.enter.prevent="editor.finish"
      @blur="draft?.isNew && editor.finish()"
    />
    <ActionRow v-if="editable && missing.length">
      <button
        type="button"
        class="btn btn-sm role-primary"
        data-testid="proxy-add-needed"
        @mousedown.prevent
        @click="add($event, missing)"
      >
        {{ t('needed.addAll', { count: missing.length }) }}
      </button>
      <span class="missing">{{ missing.join(', ') }}</span>
    </ActionRow>
    <PanelFindings :findings="aboutTheList" />
  </div>
</template>

<style lang="scss" scoped>
.entries {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;
  margin: 0 0 10px;
  padding: 0;
  list-style: none;

  > li {
    max-width: 100%;
  }
}

.faulty {
  display: flex;
  flex: 1 0 100%;
  flex-wrap: wrap;
  align-items: center;
  gap: 0 10px;

  > :last-child {
    flex: 1 1 400px;
  }
}

.missing {
  flex: 1 1 200px;
  color: var(--input-label);
  overflow-wrap: anywhere;
}

.edited-entry {
  width: 280px;
  height: 28px;
  padding: 3px 6px;
  font-family: monospace;
}
</style>

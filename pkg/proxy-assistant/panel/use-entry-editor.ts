import { computed, shallowRef, type ComputedRef } from 'vue';
import type { TypedValue } from './use-typed-value';

interface Draft {
  before: string[];
  text: string;
  after: string[];
  /** False while an existing entry is edited in place. */
  isNew: boolean;
  original: string;
}

export interface EntryEditor {
  /** The list's entries, less the one being typed at its end. */
  entries: ComputedRef<string[]>;
  draft: ComputedRef<Draft | undefined>;
  edit(position: number): void;
  type(text: string, isNew: boolean): void;
  finish(): void;
  cancel(): void;
  remove(position: number): void;
}

const split = (list: string): string[] => list ? list.split(',') : [];
const listOf = ({ before, text, after }: Draft): string => [...before, ...text ? [text] : [], ...after].join(',');

/** Edits a comma-separated list by entry. Text is written as it is typed, so it is checked at once and never lost. */
export function useEntryEditor({ get: list, set: write, flush }: TypedValue, onFinish: () => void): EntryEditor {
  const lastDraft = shallowRef<Draft>();
  // A change from elsewhere, such as a fix, ends the draft.
  const draft = computed(() => lastDraft.value && listOf(lastDraft.value) === list() ? lastDraft.value : undefined);
  const settled = computed(() => draft.value?.before ?? split(list()));
  const entries = computed(() => draft.value?.isNew === false ? [...draft.value.before, draft.value.original, ...draft.value.after] : settled.value);

  function start(next: Draft): void {
    lastDraft.value = next;
    write(listOf(next));
  }

  function finish(): void {
    flush();
    lastDraft.value = undefined;
    onFinish();
  }

  return {
    entries,
    draft,
    finish,

    edit(position) {
      const all = split(list());
      const text = all[position] ?? '';

      start({ before: all.slice(0, position), text, after: all.slice(position + 1), isNew: false, original: text });
    },

    type(typed, isNew) {
      const current = draft.value?.isNew === isNew ? draft.value : { before: split(list()), text: '', after: [], isNew, original: '' };
      // At the end of the list a comma closes an entry, and the space that people type after it is no part of the next.
      const [text = '', ...closed] = isNew ? typed.split(',').map((piece) => piece.trimStart()).toReversed() : [typed];
      const added = closed.toReversed().map((piece) => piece.trim()).filter(Boolean);

      start({ ...current, before: added.length ? [...current.before, ...added] : current.before, text });
    },

    cancel() {
      if (draft.value) {
        write(listOf({ ...draft.value, text: draft.value.original }));
      }
      finish();
    },

    remove(position) {
      write(split(list()).toSpliced(position, 1).join(','));
      finish();
    },
  };
}

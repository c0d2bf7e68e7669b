import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import { variableChanges, type VariableChange } from '~/pkg/core/edit/review/variable-changes';
import type { EnvVar } from '~/pkg/core/model/types';
import { mergeEdits } from '~/pkg/core/edit/merge-edits';
import { maskSecrets } from '~/pkg/core/proxy/secrets/mask';
import { describeFailure } from '~/pkg/client/api-error';
import { saveProxy } from '~/pkg/client/save-proxy';
import { pinia } from '../pinia';

export type Progress =
  | { step: 'editing' | 'confirming' | 'saving' | 'saved' }
  | { step: 'failed'; reason: string }
  | { step: 'conflict'; theirChanges: VariableChange[] };

/** An edit of a management cluster's variables. No outcome but a save or a cancel discards the draft. */
const useStore = defineStore('proxy-assistant-editor', () => {
  /** What the user saw and reviewed against; the save stops if Rancher holds anything else. */
  const baseline = shallowRef<EnvVar[]>([]);
  const draft = shallowRef<EnvVar[]>([]);
  const progress = shallowRef<Progress>({ step: 'editing' });
  let edits = 0;

  function begin(stored: EnvVar[]): void {
    edits++;
    baseline.value = stored;
    change(stored);
  }

  function change(env: EnvVar[]): void {
    draft.value = env;
    progress.value = { step: 'editing' };
  }

  function rebase(current: EnvVar[]): void {
    progress.value = { step: 'conflict', theirChanges: variableChanges(baseline.value, current) };
    draft.value = mergeEdits(baseline.value, draft.value, current).env;
    baseline.value = current;
  }

  async function save(clusterId: string): Promise<void> {
    const edit = edits;

    progress.value = { step: 'saving' };
    const result = await saveProxy({ id: clusterId }, { base: baseline.value, wanted: draft.value }).catch(describeFailure);

    if (edit !== edits) {
      return;
    }
    if ('message' in result) {
      progress.value = { step: 'failed', reason: maskSecrets(result.message, draft.value) };
    } else if (result.outcome !== 'clash') {
      progress.value = { step: 'saved' };
    } else {
      rebase(result.stored.env);
    }
  }

  return { baseline, draft, progress, begin, change, save };
});

export const useEditorStore = (): ReturnType<typeof useStore> => useStore(pinia);

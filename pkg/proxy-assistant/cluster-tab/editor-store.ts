import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import { variableChanges, type VariableChange } from '~/pkg/core/edit/review/variable-changes';
import type { EnvVar } from '~/pkg/core/model/types';
import { replayEdit } from '~/pkg/core/edit/replay-edit';
import { maskSecrets } from '~/pkg/core/proxy/secrets/mask';
import { describeFailure } from '~/pkg/client/api-error';
import { saveVariables } from '~/pkg/client/management-cluster';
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
    draft.value = replayEdit(baseline.value, draft.value, current);
    baseline.value = current;
  }

  async function save(clusterId: string): Promise<void> {
    const edit = edits;

    progress.value = { step: 'saving' };
    const result = await saveVariables(clusterId, baseline.value, draft.value).catch(describeFailure);

    if (edit !== edits) {
      return;
    }
    if ('message' in result) {
      progress.value = { step: 'failed', reason: maskSecrets(result.message, draft.value) };
    } else if (result.saved) {
      progress.value = { step: 'saved' };
    } else {
      rebase(result.current);
    }
  }

  return { baseline, draft, progress, begin, change, save };
});

export const useEditorStore = (): ReturnType<typeof useStore> => useStore(pinia);

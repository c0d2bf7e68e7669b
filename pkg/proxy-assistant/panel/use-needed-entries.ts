import { computed, type ComputedRef } from 'vue';
import { usesProxy } from '~/pkg/core/model/env';
import { neededEntries, type NeededEntry } from '~/pkg/core/cluster/needed-entries';
import { addNoProxyEntries, isSetByReference } from '~/pkg/core/edit/edit-variables';
import { keepFocusInSection } from '../ui/keep-focus';
import { usePanel } from './use-panel';

export interface NeededEntries {
  needed: ComputedRef<NeededEntry[]>;
  /** Those that one click adds: not covered, and right on no condition. */
  missing: ComputedRef<string[]>;
  editable: ComputedRef<boolean>;
  add(event: Event, entries: string[]): void;
}

export function useNeededEntries(): NeededEntries {
  const { form, mode } = usePanel();
  const needed = computed(() => usesProxy(form.env) ? neededEntries(form.context.input) : []);

  return {
    needed,
    missing: computed(() => needed.value.filter(({ covered, optional }) => !covered && !optional).map(({ entry }) => entry)),
    editable: computed(() => mode === 'edit' && !isSetByReference(form.env, 'NO_PROXY')),
    add(event, entries) {
      keepFocusInSection(event);
      form.env = addNoProxyEntries(form.env, entries);
    },
  };
}

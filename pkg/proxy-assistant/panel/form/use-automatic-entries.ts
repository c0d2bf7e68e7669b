import { computed, watch, type ComputedRef } from 'vue';
import { readFacts, type NeededEntry, type StatedFacts } from '~/pkg/core/cluster';
import { followNeeds, needsBesideOwnEntries, sameVariables } from '~/pkg/core/edit';
import { envEntries, type ProxyInput } from '~/pkg/core/model';
import { listEntries } from '~/pkg/core/proxy';
import type { FormSource } from './form-source';

interface FormState {
  input: ComputedRef<ProxyInput>;
  storedInput: ComputedRef<ProxyInput | undefined>;
  facts: ComputedRef<StatedFacts>;
  state(facts: Partial<StatedFacts>): void;
}

export interface AutomaticEntries {
  /** The automatic entries, with why the cluster needs each. */
  reasons: ComputedRef<Map<string, NeededEntry>>;
  /** Brings the list up to date after an edit. A list that was replaced whole is completed, whatever the saved one lacked. */
  settle(how?: { isReplaced: boolean }): void;
}

export function useAutomaticEntries(source: FormSource, { input, storedInput, facts, state }: FormState): AutomaticEntries {
  const { memory } = source;
  const needs = computed(() => needsBesideOwnEntries({ input: input.value, automatic: facts.value.automaticEntries }));

  memory.previous ??= listEntries(input.value.env);

  function settle({ isReplaced } = { isReplaced: false }): void {
    const stored = storedInput.value && { input: storedInput.value, automatic: readFacts(source.stored()).facts.automaticEntries };
    const { env, automatic, declined } = followNeeds({
      input: input.value,
      automatic: facts.value.automaticEntries,
      declined: memory.declined,
      previous: isReplaced ? [] : memory.previous ?? [],
      stored: isReplaced ? undefined : stored,
    });

    Object.assign(memory, { declined, previous: listEntries(env), isEngaged: true });
    if (!sameVariables(env, envEntries(input.value.env))) {
      source.write(env);
    }
    state({ automaticEntries: stored && sameVariables(env, envEntries(stored.input.env)) ? stored.automatic : automatic });
  }

  // The CIDRs, the domain and the provider are on other tabs.
  watch(() => needs.value.map(({ entry }) => entry).join(), (now, before) => {
    if (now && before && (memory.isEngaged || facts.value.automaticEntries.length)) {
      settle();
    }
  });

  return {
    reasons: computed(() => new Map(needs.value.filter(({ entry }) => facts.value.automaticEntries.includes(entry)).map((need) => [need.entry, need]))),
    settle,
  };
}

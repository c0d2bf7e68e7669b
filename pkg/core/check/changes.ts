import { envEntries } from '../model/env';
import { exceedsValueLimit } from '../model/limits';
import { asText } from '../model/narrow';
import { replaceSpans, type Replacement } from '../model/spans';
import type { Env, EnvVar, ProxyInput, Span } from '../model/types';

/** One step of a fix. `indexes` count the variables in the order of `envEntries`. */
export type Change =
  | { kind: 'edit'; indexes: number[]; replacements: Replacement[] }
  | { kind: 'edit-server-url'; replacements: Replacement[] }
  | { kind: 'rename'; index: number; name: string }
  | { kind: 'copy'; index: number; name: string }
  | { kind: 'remove'; indexes: number[] }
  | { kind: 'set'; name: string; value: string };

/** The edited variables by index, `null` for one that is removed, and the new ones. */
interface EnvPatch {
  changed: Map<number, Partial<EnvVar> | null>;
  added: EnvVar[];
}

/** Where the unknown parts are after replacements, none of which is inside one. */
function shifted(unknown: Span[], replacements: Replacement[]): Span[] {
  const waiting = replacements.toSorted((a, b) => a.start - b.start || a.end - b.end).reverse();
  let position = 0;
  let growth = 0;

  return unknown.map(({ start, end }) => {
    for (let next = waiting.at(-1); next && next.end <= start; next = waiting.at(-1)) {
      if (next.start >= position) {
        growth += next.text.length - (next.end - next.start);
        position = next.end;
      }
      waiting.pop();
    }

    return { start: start + growth, end: end + growth };
  });
}

function planEdits(entries: EnvVar[], changes: Change[]): EnvPatch['changed'] {
  const byIndex = new Map<number, Replacement[][]>();
  const changed: EnvPatch['changed'] = new Map();

  for (const change of changes.filter((each) => each.kind === 'edit')) {
    for (const index of change.indexes) {
      const replacements = byIndex.get(index) ?? [];

      replacements.push(change.replacements);
      byIndex.set(index, replacements);
    }
  }
  for (const [index, replacements] of byIndex) {
    const value = replaceSpans(entries[index]?.value ?? '', replacements.flat());
    const unknown = entries[index]?.unknown;

    if (!exceedsValueLimit(value)) {
      changed.set(index, { value, ...unknown && { unknown: shifted(unknown, replacements.flat()) } });
    }
  }

  return changed;
}

function planPatch(entries: EnvVar[], changes: Change[]): EnvPatch {
  const patch: EnvPatch = { changed: planEdits(entries, changes), added: [] };

  for (const change of changes) {
    if (change.kind === 'remove') {
      change.indexes.forEach((index) => patch.changed.set(index, null));
    } else if (change.kind === 'rename') {
      // An empty variable of the new name would otherwise become a duplicate.
      entries.forEach(({ name, value }, index) => name === change.name && value === '' && patch.changed.set(index, null));
      patch.changed.set(change.index, { name: change.name });
    } else if (change.kind === 'copy' || (change.kind === 'set' && !exceedsValueLimit(change.value))) {
      const { value = '', unknown }: Partial<EnvVar> = change.kind === 'copy' ? entries[change.index] ?? {} : change;
      const content = { value, ...unknown && { unknown } };
      const index = entries.findLastIndex(({ name }) => name === change.name);

      if (index < 0) {
        patch.added.push({ name: change.name, ...content });
      } else {
        patch.changed.set(index, content);
      }
    }
  }

  return patch;
}

/** Whatever the patch does not name is passed through as it came, even if it is not text. */
function patchEnv(env: Env, { changed, added }: EnvPatch): Env {
  const original = Array.isArray(env) ? env : Object.entries(env ?? {}).map(([name, value]) => ({ name, value }));
  const entries = [...original.flatMap((entry, index) => {
    const change = changed.get(index);

    return change === null ? [] : [change ? { ...entry, ...change } : entry];
  }), ...added];

  return Array.isArray(env) ? entries : Object.fromEntries(entries.map(({ name, value }) => [name, value]));
}

/** Returns the same object when the changes come to nothing, and never alters it. */
export function applyChanges(input: ProxyInput, changes: Change[]): ProxyInput {
  const patch = planPatch(envEntries(input.env), changes);
  const serverEdits = changes.flatMap((change) => (change.kind === 'edit-server-url' ? change.replacements : []));
  const withEnv = patch.changed.size + patch.added.length > 0 ? { ...input, env: patchEnv(input.env, patch) } : input;

  return serverEdits.length > 0 ? { ...withEnv, serverUrl: replaceSpans(asText(input.serverUrl), serverEdits) } : withEnv;
}

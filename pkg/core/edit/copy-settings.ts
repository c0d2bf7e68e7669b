import { effectiveValue, envEntries } from '../model/env';
import { neededEntries } from '../cluster/needed-entries';
import type { EnvVar, ProxyInput } from '../model/types';
import { splitNoProxy } from '../proxy/no-proxy/entries';
import { addNoProxyEntries, replaceProxyVariables, setVariable } from './edit-variables';

export interface CopiedSettings {
  env: EnvVar[];
  /** Entries that only the other cluster needed. */
  dropped: string[];
  added: string[];
}

const requiredBy = (input: ProxyInput): string[] => neededEntries(input).filter(({ optional }) => !optional).map(({ entry }) => entry);

/** Gives `target` the proxy of `source`, with the needed NO_PROXY entries worked out again. */
export function copySettings(source: ProxyInput, target: ProxyInput): CopiedSettings {
  const copied = replaceProxyVariables(envEntries(target.env), envEntries(source.env));
  const neededHere = new Set(requiredBy(target));
  const neededThereOnly = new Set(requiredBy(source).filter((entry) => !neededHere.has(entry)));
  const entries = splitNoProxy(effectiveValue(copied, 'NO_PROXY')).map(({ text }) => text);
  const trimmed = setVariable(copied, 'NO_PROXY', entries.filter((entry) => !neededThereOnly.has(entry)).join(','));
  const added = neededEntries({ ...target, env: trimmed }).filter(({ covered, optional }) => !covered && !optional).map(({ entry }) => entry);

  return { env: addNoProxyEntries(trimmed, added), dropped: entries.filter((entry) => neededThereOnly.has(entry)), added };
}

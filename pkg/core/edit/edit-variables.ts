import { effectiveEntry, effectiveValue, isProxyVariable, isReference, proxyNameOf } from '../model/env';
import type { EnvVar } from '../model/types';

export type FormVariable = 'HTTP_PROXY' | 'HTTPS_PROXY' | 'NO_PROXY';

export function isSetByReference(env: EnvVar[], name: FormVariable): boolean {
  return env.some((variable) => variable.name.toUpperCase() === name && isReference(variable));
}

/**
 * Changes one proxy variable where it stands, in each spelling that has the value in force, so that twins stay equal.
 * That includes a CONTAINERD_ twin, which has no field of its own. An empty value removes them.
 */
export function setVariable(env: EnvVar[], name: FormVariable, value: string): EnvVar[] {
  const current = effectiveValue(env, name);
  const isTwin = (other: string): boolean => (current ? proxyNameOf(other) : other.toUpperCase()) === name;
  const inForce = (variable: EnvVar): boolean => isTwin(variable.name) && !isReference(variable) && variable.value === current;

  if (!value) {
    return env.filter((variable) => !inForce(variable));
  }

  return env.some(inForce) ? env.map((variable) => inForce(variable) ? { ...variable, value } : variable) : [...env, { name, value }];
}

/** Takes the proxy variables of `incoming`. Each replaces every spelling of its name, at the place of the first. */
export function mergeVariables(env: EnvVar[], incoming: EnvVar[]): EnvVar[] {
  const proxyVariables = incoming.filter(({ name }) => isProxyVariable(name));
  const replacedNames = new Set(proxyVariables.map(({ name }) => name.toUpperCase()));
  const unplaced = new Set(proxyVariables);

  const merged = env.flatMap((variable) => {
    const name = variable.name.toUpperCase();

    if (!replacedNames.has(name) || isReference(variable)) {
      return [variable];
    }

    return proxyVariables.filter((replacement) => replacement.name.toUpperCase() === name && unplaced.delete(replacement));
  });

  return [...merged, ...unplaced];
}

/** Like `mergeVariables`, but proxy variables that `incoming` lacks are removed. */
export function replaceProxyVariables(env: EnvVar[], incoming: EnvVar[]): EnvVar[] {
  const keptNames = new Set(incoming.map(({ name }) => name.toUpperCase()));
  const kept = env.filter((variable) => !isProxyVariable(variable.name) || isReference(variable) || keptNames.has(variable.name.toUpperCase()));

  return mergeVariables(kept, incoming.filter((variable) => !isReference(variable)));
}

export function addNoProxyEntries(env: EnvVar[], entries: string[]): EnvVar[] {
  return setVariable(env, 'NO_PROXY', [effectiveValue(env, 'NO_PROXY').replace(/,$/, ''), ...entries].filter(Boolean).join(','));
}

export function withoutProxy(env: EnvVar[]): EnvVar[] {
  return env.filter(({ name }) => !isProxyVariable(name));
}

/**
 * Takes pasted variables. A list that `extended` names is added to, in the spellings that `env` has for it.
 * A name that is pasted only in lower case is stored in upper case, which every part of Rancher reads.
 */
export function withPasted(env: EnvVar[], pasted: EnvVar[], extended: string[]): EnvVar[] {
  const names = new Set(pasted.map(({ name }) => name));
  const isAddition = ({ name }: EnvVar): boolean => extended.includes(name) && name.toUpperCase() === 'NO_PROXY';
  const replacements = pasted.filter((variable) => !isAddition(variable)).map((variable) => {
    const { name, value } = extended.includes(variable.name) ? extendList(env, variable) : variable;

    return { name: names.has(name.toUpperCase()) ? name : name.toUpperCase(), value };
  });

  return pasted.filter(isAddition).reduce((merged, list) => setVariable(merged, 'NO_PROXY', extendList(merged, list).value), mergeVariables(env, replacements));
}

/** For text that adds to a list: the entries that `env` has for it, then the new ones. */
export function extendList(env: EnvVar[], { name, value }: EnvVar): EnvVar {
  const current = effectiveEntry(env, name.toUpperCase())?.value ?? '';

  return { name, value: [...new Set([...current.split(','), ...value.split(',')])].filter(Boolean).join(',') };
}

import { isProxyVariable } from '../../../model/env';
import { exceeds, overLimit, VALUE_LIMIT } from '../../../model/limits';
import { asText, isRecord } from '../../../model/narrow';
import type { EnvVar } from '../../../model/types';
import { type Place } from './place';

/** Rancher's `/v3` API adds `type`. */
const ENTRY_KEYS = new Set(['name', 'value', 'valueFrom', 'type']);

export function readText(value: unknown, name: string, place: Place): string {
  if (typeof value === 'object' && value !== null) {
    place.refuse(`${ name } must be text, not a ${ Array.isArray(value) ? 'list' : 'map or a template' }. Write it in quotes, with commas between entries.`);
  }
  const text = asText(value);

  if (exceeds(text, VALUE_LIMIT)) {
    place.refuse(overLimit(name, VALUE_LIMIT));
  }
  if (text.includes('\uFFFD')) {
    place.refuse(`${ name } holds a character that is not UTF-8. Save the file as UTF-8.`);
  }

  return text;
}

function readEntry(entry: unknown, place: Place): EnvVar {
  if (!isRecord(entry) || typeof entry.name !== 'string') {
    return place.refuse('Each variable needs a "name:" and a "value:", in one list item.');
  }
  const { name } = entry;

  if (name !== name.trim() && isProxyVariable(name.trim())) {
    place.at('name').refuse(`The name ${ name.trim() } has white space around it, which makes it another variable.`);
  }
  if (!isProxyVariable(name)) {
    return { ...entry, name, value: asText(entry.value) };
  }
  if (Object.keys(entry).some((key) => !ENTRY_KEYS.has(key))) {
    place.refuse(`${ name } has a key other than name, value and valueFrom. Inside { }, a value with commas needs quotes.`);
  }

  return { ...entry, name, value: readText(entry.value, name, place.at('value')) };
}

/** A list of `{ name, value }`, as Kubernetes writes an environment. */
export function readEnvList(list: unknown, place: Place): EnvVar[] {
  if (list === undefined || list === null) {
    return [];
  }

  return Array.isArray(list)
    ? list.map((entry, index) => readEntry(entry, place.at(index)))
    : place.refuse('The variables must be a list: "- name: …" with "value: …" under it.');
}

export function readEnvMap(map: Record<string, unknown>, place: Place): EnvVar[] {
  return Object.entries(map).map(([name, value]) => ({ name, value: isProxyVariable(name) ? readText(value, name, place.at(name)) : asText(value) }));
}

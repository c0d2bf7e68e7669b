import { isProxyVariable } from '../../../model/env';
import { exceeds, overLimit, VALUE_LIMIT } from '../../../model/limits';
import { asText, isRecord } from '../../../model/narrow';
import type { EnvVar } from '../../../model/types';
import type { Format, ReadConfig } from '../types';
import { hasUnknown, isUnknown } from '../unknown';
import type { Place } from './place';

/** A variable, and where it is set. */
export interface Placed {
  entry: EnvVar;
  place: Place;
}

/** Rancher's `/v3` API adds `type`. */
const ENTRY_KEYS = new Set(['name', 'value', 'valueFrom', 'type']);

export function configAt(place: Place, format: Format, variables: Placed[]): ReadConfig {
  return {
    input: { env: variables.map(({ entry }) => entry) },
    format,
    notes: [],
    position: place.position,
    positions: variables.map((variable) => variable.place.position),
  };
}

export function readText(value: unknown, name: string, place: Place): string {
  if (typeof value === 'object' && value !== null) {
    place.refuse(`${ name } must be text, not a ${ Array.isArray(value) ? 'list' : 'map' }. Write it in quotes, with commas between entries.`);
  }
  const text = asText(value);

  if (exceeds(text, VALUE_LIMIT)) {
    place.refuse(overLimit(name, VALUE_LIMIT));
  }
  if (text.includes('\uFFFD')) {
    place.refuse(`${ name } contains a character that is not UTF-8. Save the file as UTF-8.`);
  }

  return text;
}

function readEntry(entry: unknown, place: Place): EnvVar {
  if (isUnknown(entry)) {
    return { name: asText(entry), value: '' };
  }
  if (!isRecord(entry) || typeof entry.name !== 'string') {
    return place.refuse('Each variable needs a "name:" and a "value:", in one list item.');
  }
  const { name, value, valueFrom } = entry;

  if (name !== name.trim() && isProxyVariable(name.trim())) {
    place.at('name').refuse(`The name ${ name.trim() } has white space around it, which makes it another variable.`);
  }
  if (isProxyVariable(name) && Object.keys(entry).some((key) => !ENTRY_KEYS.has(key) && !hasUnknown(key))) {
    place.refuse(`${ name } has a key other than name, value and valueFrom. Inside { }, a value with commas needs quotes.`);
  }

  return { name, value: isProxyVariable(name) ? readText(value, name, place.at('value')) : asText(value), ...isRecord(valueFrom) && { valueFrom } };
}

/** A list of `{ name, value }`, as Kubernetes writes an environment. A list that is unknown gives one variable with an unknown name. */
export function readEnvList(list: unknown, place: Place): Placed[] {
  if (list === undefined || list === null) {
    return [];
  }

  return Array.isArray(list) || isUnknown(list)
    ? [list].flat().map((entry, index) => ({ entry: readEntry(entry, place.at(index)), place: place.at(index) }))
    : place.refuse('The variables must be a list: "- name: …" with "value: …" under it.');
}

export function readEnvMap(map: Record<string, unknown>, place: Place): Placed[] {
  return Object.entries(map).map(([name, value]) => (
    { entry: { name, value: isProxyVariable(name) ? readText(value, name, place.at(name)) : asText(value) }, place: place.at(name) }
  ));
}

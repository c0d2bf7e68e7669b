import type { EnvVar } from '../../model/types';

/** Norman adds `type` keys and spells out defaults, so only the keys that carry meaning are compared. */
const MEANINGFUL_KEYS = [
  'name',
  'value',
  'valueFrom',
  'secretKeyRef',
  'configMapKeyRef',
  'fieldRef',
  'resourceFieldRef',
  'key',
  'optional',
  'fieldPath',
  'containerName',
  'resource',
];

function fingerprint(variables: EnvVar[]): string {
  const withoutDefaults = JSON.parse(JSON.stringify(variables, (_, value) => value || undefined));

  return JSON.stringify(withoutDefaults, MEANINGFUL_KEYS);
}

export function sameVariables(some: EnvVar[], others: EnvVar[]): boolean {
  return fingerprint(some) === fingerprint(others);
}

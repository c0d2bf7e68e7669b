import { stringify } from 'yaml';
import { isReference } from '../config/env';
import type { EnvVar } from '../config/types';

/** Go's parser refuses these, or takes them for line breaks, unless they are escaped. */
const UNPRINTABLE = /[\x7F-\xA0\u2028\u2029\uFEFF\uFFFE\uFFFF]/g;

/** Every value is in double quotes on one line, so that YAML 1.1, which Kubernetes and Helm read, finds no numbers or booleans in it. */
export function yamlText(value: object): string {
  return stringify(value, { defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN', doubleQuotedAsJSON: true, lineWidth: 0, aliasDuplicateObjects: false })
    .replace(UNPRINTABLE, (character) => `\\u${ character.charCodeAt(0).toString(16).padStart(4, '0') }`);
}

/** Kubernetes allows a value or a reference, never both. */
export function envList(env: EnvVar[]): object[] {
  return env.map((entry) => isReference(entry) ? { ...entry, value: undefined } : { name: entry.name, value: entry.value });
}

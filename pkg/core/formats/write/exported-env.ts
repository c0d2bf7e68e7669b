import { envEntries, isProxyVariable, isReference } from '../../model/env';
import type { Env, EnvVar } from '../../model/types';
import { MASK, maskProxyValue } from '../../proxy/secrets/mask';

/** Valid in a URL, and in every format without quotes. */
export const PASSWORD_PLACEHOLDER = 'REPLACE_WITH_PASSWORD';

export interface ExportedEnv {
  env: EnvVar[];
  /** Sentences for the top of the file, on what it lacks. */
  remarks: string[];
}

function withoutPassword(value: string): string {
  const masked = maskProxyValue(value);

  return masked === value ? value : masked.replaceAll(MASK, PASSWORD_PLACEHOLDER);
}

export function isExportable(env: Env): boolean {
  return envEntries(env).some(({ name }) => isProxyVariable(name));
}

export function holdsPassword(env: Env): boolean {
  return envEntries(env).some(({ name, value }) => isProxyVariable(name) && withoutPassword(value) !== value);
}

/** The proxy variables alone, since any other may hold a secret that we cannot recognise. */
export function exportedEnv(source: Env, includePassword: boolean, keepsReferences: boolean): ExportedEnv {
  const entries = envEntries(source);
  const ours = entries.filter(({ name }) => isProxyVariable(name));
  const references = keepsReferences ? [] : ours.filter(isReference);
  const env = ours
    .filter((entry) => !references.includes(entry))
    .map((entry) => ({ ...entry, value: includePassword ? entry.value : withoutPassword(entry.value) }));

  return {
    env,
    remarks: [
      ...!includePassword && holdsPassword(ours) ? [`The password is left out. Put it, percent-encoded, in place of ${ PASSWORD_PLACEHOLDER }.`] : [],
      ...references.map(({ name }) => `${ name } is left out: its value comes from a Secret or a ConfigMap.`),
      ...ours.length < entries.length ? ['The cluster has other variables too, which are left out. Keep them when you merge this.'] : [],
    ],
  };
}

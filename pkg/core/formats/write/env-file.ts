import type { EnvVar } from '../../model/types';

/** Quotes a value so that a POSIX shell and systemd's EnvironmentFile read the same text. */
export function quoteValue(value: string): string {
  if (/^[\w@%+=:,./-]*$/.test(value)) {
    return value;
  }

  return value.includes('\'') ? `"${ value.replace(/["\\$`]/g, '\\$&') }"` : `'${ value }'`;
}

export function envFile(env: EnvVar[]): string {
  // Rancher drops an empty duplicate, whereas in a file it would erase the value before it.
  const erases = ({ name, value }: EnvVar): boolean => value === '' && env.some((other) => other.name === name && other.value !== '');

  return env.filter((entry) => !erases(entry)).map(({ name, value }) => `${ name }=${ quoteValue(value) }\n`).join('');
}

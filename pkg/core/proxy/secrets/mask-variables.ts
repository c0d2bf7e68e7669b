import { proxyNameOf } from '../../model/env';
import { replaceSpan, textAt } from '../../model/spans';
import type { EnvVar } from '../../model/types';
import { credentialSpan } from '../no-proxy/credential-span';
import { MASK, maskProxyValue, maskSecrets } from './mask';
import { isSecretName } from './secret-names';

/** A variable's value as it may be shown. */
export function maskValue(name: string, value: string): string {
  const role = proxyNameOf(name);
  const pastedUrl = role === 'NO_PROXY' ? credentialSpan(value) : undefined;

  if (role) {
    return maskSecrets(pastedUrl ? replaceSpan(value, pastedUrl, maskProxyValue(textAt(value, pastedUrl))) : maskProxyValue(value));
  }

  return value && isSecretName(name) ? MASK : maskSecrets(value);
}

/** For showing a cluster's whole variable list, which may contain other secrets than the proxy's. */
export function maskVariables(env: EnvVar[]): EnvVar[] {
  return env.map(({ name, value }) => ({ name, value: maskValue(name, value ?? '') }));
}

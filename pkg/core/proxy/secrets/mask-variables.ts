import { isProxyVariable } from '../../model/env';
import type { EnvVar } from '../../model/types';
import { MASK, maskProxyValue, maskSecrets } from './mask';

const SECRET_NAME = /pass|pwd|secret|token|key|credential|auth/i;
/** Such as `-Dhttp.proxyPassword=…` among a program's options. */
const SECRET_OPTION = /((?:pass(?:word|wd)?|pwd|secret|token)=)(?:'[^']*'|"[^"]*"|\S+)/gi;

function maskValue({ name, value }: EnvVar): string {
  if (isProxyVariable(name)) {
    return maskProxyValue(value);
  }

  return SECRET_NAME.test(name) ? MASK : maskSecrets(value).replace(SECRET_OPTION, `$1${ MASK }`);
}

/** For showing a cluster's whole variable list, which may hold other secrets than the proxy's. */
export function maskVariables(env: EnvVar[]): EnvVar[] {
  return env.map((variable) => ({ name: variable.name, value: variable.value ? maskValue(variable) : '' }));
}

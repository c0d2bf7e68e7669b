import { maskProxyValue, maskSecrets } from '../../../proxy/secrets/mask';
import { isNoProxy } from './resolve-env';

/** A proxy variable's value as it may be shown. */
export function maskValue(name: string, value: string): string {
  return isNoProxy(name) ? maskSecrets(value, [{ name, value }]) : maskSecrets(maskProxyValue(value));
}

import { parseUrlParts } from './url-parts';
import { parseAddress } from '../address/address';
import { hostInUrl, isHostName, toAsciiName } from '../address/host';

export interface Endpoint {
  /** A lower-case name, or an address without brackets. */
  host: string;
  port: string;
  /** Scheme, host and port only, so never a password. */
  url: string;
}

/** Reads a registry, a vCenter or any address as people write them: a bare host, `host:5000/project` or a URL. https is assumed. */
export function parseEndpoint(text: string): Endpoint | undefined {
  // An image's digest has an @ that is not credentials.
  const parts = parseUrlParts(text.replace(/@sha256:[0-9a-f]{64}$/, ''));
  const host = toAsciiName(parts.host.text.replace(/^\[(.*)\]$/s, '$1')).toLowerCase();
  const port = parts.port?.text ?? '';
  const scheme = /^http:/i.test(parts.scheme.text) ? 'http' : 'https';

  if (!(parseAddress(host) || isHostName(host.replace(/\.$/, ''))) || !/^\d{0,5}$/.test(port) || Number(port) > 65535) {
    return undefined;
  }

  return { host, port: port || (scheme === 'http' ? '80' : '443'), url: `${ scheme }://${ hostInUrl(host) }${ port && `:${ port }` }` };
}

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

/** Schemes whose clients send HTTP requests. */
const HTTP_SCHEME = /^(?:(?:git(?:\+|::))?https?|wss?|oci|docker)$/;

/** The address as `scheme://host:port` when its protocol is not HTTP, such as `ssh://…` or `git@host:path`. */
export function nonHttpAddress(text: string): { scheme: string; url: string } | undefined {
  const [, named, rest = ''] = /^\s*([a-z][a-z\d+.:-]{0,20}):\/\/(.*)$/is.exec(text) ?? [];
  const scpHost = /^\s*[\w.-]+@([\w.-]+):(?!\d*(?:\/|\s*$))[^@]*$/.exec(text)?.[1];
  const scheme = scpHost ? 'ssh' : named?.toLowerCase().replace(/^git(?:\+|::)ssh$/, 'ssh');
  const endpoint = scheme && !HTTP_SCHEME.test(scheme) ? parseEndpoint(scpHost ?? `https://${ rest }`) : undefined;

  return scheme && endpoint ? { scheme, url: endpoint.url.replace('https', scheme) } : undefined;
}

/** Reads a registry, a vCenter or any address as people write them: a bare host, `host:5000/project` or a URL. https is assumed. */
export function parseEndpoint(text: string): Endpoint | undefined {
  // An image's digest has an @ that is not credentials.
  const parts = parseUrlParts(text.replace(/@sha256:[0-9a-f]{64}$/, ''));
  const host = toAsciiName(parts.host.text.replace(/^\[(.*)\]$/s, '$1')).toLowerCase();
  const port = parts.port?.text ?? '';
  const scheme = /^(?:http|ws):/i.test(parts.scheme.text) ? 'http' : 'https';

  if (!(parseAddress(host) || isHostName(host.replace(/\.$/, ''))) || !/^\d{0,5}$/.test(port) || Number(port) > 65535) {
    return undefined;
  }

  return { host, port: port || (scheme === 'http' ? '80' : '443'), url: `${ scheme }://${ hostInUrl(host) }${ port && `:${ port }` }` };
}

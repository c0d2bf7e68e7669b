import { parseAddress } from '../address/address';
import { since, sinceGoPatches, type Client } from '../client';
import { cut, hasControlCharacter, type ParsedUrl } from './parsed-url';
import { hasStrayPercent, percentDecode } from './percent-encoding';

const USERINFO = /^[\w.:~!$&'()*+,;=%@-]*$/;
const HOST = /^(?:[\w.~!$&'()*+,;=:[\]<>"\x80-\uffff-]|%25|%[89a-f][0-9a-f])*$/i;

function parseHost(text: string, scheme: string, client: Client): Pick<ParsedUrl, 'host' | 'port'> | undefined {
  const checksBrackets = sinceGoPatches(client, 24, 8, 2);

  if (!HOST.test(text) || (checksBrackets && text.lastIndexOf('[') > 0)) {
    return undefined;
  }
  if (text.startsWith('[')) {
    const [, literal, port = ''] = /^\[(.*)\](?::(\d*))?$/.exec(text) ?? [];
    const isValid = literal !== undefined && (!checksBrackets || parseAddress(cut(literal, '%25')[0])?.family === 6);

    return isValid ? { host: percentDecode(literal), port } : undefined;
  }
  const colon = since(client, 1, 26) && /^https?$/.test(scheme) ? text.indexOf(':') : text.lastIndexOf(':');
  const [host, port] = colon < 0 ? [text, ''] : [text.slice(0, colon), text.slice(colon + 1)];

  return /^\d*$/.test(port) ? { host: percentDecode(host), port } : undefined;
}

/** Go's `url.Parse`. Nothing comes back where it returns an error. */
export function parseGoUrl(text: string, client: Client): ParsedUrl | undefined {
  const [beforeFragment, fragment = ''] = cut(text, '#');
  const [, typedScheme = '', rest = ''] = /^(?:([a-z][a-z0-9+.-]*):)?([^?]*)/i.exec(beforeFragment) ?? [];
  const scheme = typedScheme.toLowerCase();
  const hostless = { scheme, host: '', port: '' };

  if (hasControlCharacter(beforeFragment) || hasStrayPercent(fragment)) {
    return undefined;
  }
  if (scheme && !rest.startsWith('/')) {
    return hostless;
  }
  if (hasStrayPercent(rest) || cut(rest, '/')[0].includes(':')) {
    return undefined;
  }
  if (!rest.startsWith('//')) {
    return hostless;
  }
  const [authority] = cut(rest.slice(2), '/');
  const at = authority.lastIndexOf('@');
  const userinfo = at < 0 ? undefined : authority.slice(0, at);
  const address = parseHost(authority.slice(at + 1), scheme, client);

  return address && USERINFO.test(userinfo ?? '') ? { scheme, userinfo, ...address } : undefined;
}

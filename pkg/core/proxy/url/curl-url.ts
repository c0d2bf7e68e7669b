import { formatRange, normaliseIpv4, parseAddress, unmapped } from '../address/address';
import { since, type Client } from '../client';
import { cut, hasControlCharacter, type ParsedUrl } from './parsed-url';
import { percentDecode } from './percent-encoding';

/** curl writes an IPv6 address in its usual form: from 7.81 when that is shorter, and from 8.11 when it is no longer. */
function ipv6Host(literal: string, client: Client): string | undefined {
  const [text] = cut(literal, '%');
  const address = parseAddress(text);

  if (address?.family !== 6 || (text === '::' && since(client, 7, 65) && !since(client, 7, 74))) {
    return undefined;
  }
  const usual = unmapped(address).family === 4 ? `::ffff:${ formatRange(unmapped(address)) }` : formatRange(address);

  return since(client, 7, 81) && usual.length < text.length + Number(since(client, 8, 11)) ? usual : text;
}

function namedHost(text: string, client: Client): string | undefined {
  const host = since(client, 7, 80) ? percentDecode(text) : text;
  const forbidden = since(client, 7, 86) ? /[\s/:#?!@{}[\]\\$'"^`*<>=;,+&()%]/ : / /;

  if (!host || forbidden.test(host) || (since(client, 8, 21) && /^\.$|\.\.$/.test(host))) {
    return undefined;
  }

  return (since(client, 7, 77) && normaliseIpv4(since(client, 8, 21) ? host.replace(/\.$/, '') : host)) || host;
}

/** curl's URL parser. Nothing comes back where it refuses the text. */
export function parseCurlUrl(text: string, client: Client): ParsedUrl | undefined {
  const [prefix = '', scheme = '', slashes = ''] = /^([a-z][a-z0-9+.-]{0,39}):(\/+)/i.exec(text) ?? [];
  const authority = /^[^/?#]*/.exec(text.slice(prefix.length))?.[0] ?? '';
  const [beforeAt, afterAt] = cut(authority, '@');
  const [, literal, name = '', port] = /^(?:\[([^\]]*)\]|([^:[]*))(?::(\d*))?$/.exec(afterAt ?? beforeAt) ?? [];
  const host = literal === undefined ? namedHost(name, client) : ipv6Host(literal, client);
  const hasJunk = hasControlCharacter(text) || (since(client, 7, 78) && text.includes(' '));
  const isBadPort = Number(port) > 65535 || (port === '' && !scheme) || (/^0+$/.test(port ?? '') && !since(client, 7, 81));

  if (host === undefined || hasJunk || isBadPort || slashes.length > 3) {
    return undefined;
  }

  return { scheme: scheme.toLowerCase(), userinfo: afterAt === undefined ? undefined : beforeAt, host, port: port ?? '' };
}

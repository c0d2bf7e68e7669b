import { parseAddress } from '../address/address';
import { CURRENT_CURLS, CURRENT_GO, since, type Client } from '../client';
import { parseCurlUrl } from './curl-url';
import { parseGoUrl } from './go-url';
import { cut, type ParsedUrl } from './parsed-url';
import { percentDecode } from './percent-encoding';

/** What a client makes of a proxy variable. `ignored` goes direct without a word; `refused` fails the request. */
export type ProxyReading =
  | { outcome: 'used'; scheme: string; host: string; port?: number; user?: string; password?: string }
  | { outcome: 'ignored' }
  | { outcome: 'refused' };

const GO_PORTS = new Map([['http', 80], ['https', 443], ['socks5', 1080], ['socks5h', 1080]]);
const CURL_SCHEMES = ['http', 'https', 'socks4', 'socks4a', 'socks5', 'socks5h'];

function used({ userinfo, host, port }: ParsedUrl, scheme: string, defaultPort: number | undefined): ProxyReading {
  const [user, password = ''] = cut(userinfo ?? '', ':');
  const credentials = userinfo === undefined ? {} : { user: percentDecode(user), password: percentDecode(password) };

  return { outcome: 'used', scheme, host, port: port ? Number(port) : defaultPort, ...credentials };
}

/** When Go cannot use the value it tries again with `http://` in front, which is how it comes to dial a host named `http`. */
function readAsGo(value: string, client: Client): ProxyReading {
  const parsed = parseGoUrl(value, client);
  const isUsable = since(client, 1, 23) ? parsed?.scheme && (parsed.host || parsed.port) : /^(?:https?|socks5)$/.test(parsed?.scheme ?? '');
  const url = isUsable ? parsed : parseGoUrl(`http://${ value }`, client) ?? parsed;

  if (!url) {
    return { outcome: 'ignored' };
  }

  return Number(url.port) > 65535 ? { outcome: 'refused' } : used(url, url.scheme, GO_PORTS.get(url.scheme));
}

function readAsCurl(value: string, client: Client): ProxyReading {
  const url = parseCurlUrl(value, client);
  const scheme = url?.scheme === 'socks' ? 'socks4' : url?.scheme || 'http';

  if (!url || !CURL_SCHEMES.includes(scheme)) {
    return { outcome: 'refused' };
  }
  if (/%[01][0-9a-f]/i.test(url.userinfo ?? '')) {
    return { outcome: since(client, 8, 20) ? 'refused' : 'ignored' };
  }
  const httpPort = since(client, 8, 22) ? 80 : 1080;
  const userinfo = url.userinfo === '' && since(client, 8, 20) ? undefined : url.userinfo;

  return used({ ...url, userinfo }, scheme, { http: httpPort, https: 443 }[scheme] ?? 1080);
}

/** Older curl let more malformed values through; for it, this is the reading of 7.76. */
export function readProxy(value: string, client: Client): ProxyReading {
  if (value === '') {
    return { outcome: 'ignored' };
  }

  return client.program === 'go' ? readAsGo(value, client) : readAsCurl(value, client);
}

/** Two spellings of one address are the same host. */
function comparable(reading: ProxyReading): string {
  const host = reading.outcome === 'used' ? reading.host.toLowerCase() : '';

  return JSON.stringify({ ...reading, host: String(parseAddress(host)?.first ?? host) });
}

/** Whether current Go and curl releases all use the value, and for the same proxy and credentials. */
export function isReadAlike(value: string): boolean {
  const go = readProxy(value, CURRENT_GO);

  return go.outcome === 'used' && CURRENT_CURLS.every((curl) => comparable(readProxy(value, curl)) === comparable(go));
}

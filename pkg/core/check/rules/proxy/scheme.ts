import type { ProxyVariable } from '../setup';
import { isUrlHost } from './host';
import { partRule } from './not-one-url';
import { mend, offer } from './proxy-rule';

const SUPPORTED = /^(?:https?|socks5h?):\/\/$/i;

/** Slips for `http` that have no `s` in them, and so cannot have meant `https`. */
const HTTP_SLIP = /^(?:h{0,2}t{1,3}p{1,2}|htt|hptt|htpt|thtp|hhtp|httop|ttp)$/;

const TLS_PORTS = ['443', '8443'];

/** The distinct scheme names typed, such as both of `http://https://`. */
function namesIn({ parts }: ProxyVariable): string[] {
  return [...new Set(parts.scheme.text.toLowerCase().match(/[a-z0-9]+/g))];
}

export const proxySchemeMissing = partRule({
  code: 'proxy-scheme-missing',
  severity: 'warning',
  doc: 'Go and curl assume `http://`. Stricter programs that receive the same variable do not.',
  example: { env: { HTTPS_PROXY: 'proxy.example.com:3128' } },
  examine(proxy) {
    const { scheme, host } = proxy.parts;

    return scheme.text || !isUrlHost(host.text)
      ? undefined
      : {
          message: `${ proxy.name } has no scheme. Go and curl assume http://, but stricter programs refuse the value. Add http://.`,
          span: host,
          fixes: [mend(proxy, 'add-http', 'Add http://', scheme, 'http://')],
        };
  },
});

export const proxySchemeInvalid = partRule({
  code: 'proxy-scheme-invalid',
  severity: 'error',
  doc: 'The scheme is mistyped, doubled, or one that Go and curl do not share. They share `http`, `https`, `socks5` and `socks5h`.',
  example: { env: { HTTPS_PROXY: 'htp://proxy.example.com:3128' } },
  examine(proxy) {
    const { scheme } = proxy.parts;

    if (!scheme.text || SUPPORTED.test(scheme.text)) {
      return undefined;
    }
    const names = namesIn(proxy);
    const [name = 'http'] = names;
    const meant = HTTP_SLIP.test(name) ? 'http' : name;
    const isClear = names.length <= 1 && SUPPORTED.test(`${ meant }://`);
    const readings = isClear ? [meant] : ['http', name.includes('socks') ? 'socks5' : 'https'];

    return {
      message: `${ proxy.name } does not start with a scheme that both Go and curl can use, so the installer or the agents cannot reach the proxy. Most proxies take http://.`,
      span: scheme,
      fixes: readings.map((reading) => (isClear ? mend : offer)(proxy, `use-${ reading }`, `Use ${ reading }://`, scheme, `${ reading }://`)),
    };
  },
});

export const proxySchemeHttps = partRule({
  code: 'proxy-scheme-https',
  severity: 'warning',
  doc: 'The scheme says how to reach the proxy, not which traffic it carries. Few proxies speak TLS on their own port. A hint on ports 443 and 8443, where TLS is likely meant.',
  example: { env: { HTTPS_PROXY: 'https://proxy.example.com:3128' } },
  examine(proxy) {
    const { scheme, port } = proxy.parts;

    return scheme.text.toLowerCase() === 'https://'
      ? {
          severity: port && TLS_PORTS.includes(port.text) ? 'hint' : 'warning',
          message: `${ proxy.name } starts with https://, which means TLS to the proxy itself. Most proxies speak plain HTTP, even for HTTPS traffic, and the handshake then fails. Use http:// unless yours has a certificate that nodes trust.`,
          span: scheme,
          fixes: [offer(proxy, 'use-http', 'Use http://', scheme, 'http://')],
        }
      : undefined;
  },
});

export const proxySchemeSocks = partRule({
  code: 'proxy-scheme-socks',
  severity: 'warning',
  doc: 'With `socks5://`, curl looks names up on the node while Go leaves that to the proxy. Go before 1.23 cannot read `socks5h://`.',
  example: { env: { HTTPS_PROXY: 'socks5://proxy.example.com:1080' } },
  examine({ name, parts: { scheme } }) {
    const risk = /h/i.test(scheme.text)
      ? 'Agents built with Go before 1.23 cannot read socks5h://'
      : 'curl looks names up on the node and Go asks the proxy, so the installer fails where nodes have no outside DNS';

    return /^socks5h?:\/\/$/i.test(scheme.text) ? { message: `${ name } names a SOCKS proxy. ${ risk }. Use an HTTP proxy if you have one.`, span: scheme } : undefined;
  },
});

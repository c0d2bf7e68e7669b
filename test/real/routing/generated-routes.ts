import fc from 'fast-check';
import { PORTS } from './namespace';

const PROXY = `http://127.0.0.1:${ PORTS.proxy }`;

const label = fc.constantFrom('a', 'api', 'rancher', 'my_host', 'node-1', 'RANCHER', '10');
const name = fc.tuple(fc.array(label, { maxLength: 2 }), fc.constantFrom('corp.example', 'example.com', 'cattle-system.svc', 'cluster.local', 'localhost', 'node'))
  .map(([labels, domain]) => [...labels, domain].join('.'));
const ipv4 = fc.tuple(fc.constantFrom('10.0', '10.42', '172.16', '172.31', '192.168', '127.0'), fc.nat(255), fc.nat(255)).map((parts) => parts.join('.'));
const ipv6 = fc.tuple(fc.constantFrom('fd00:42::', '2001:db8::', '2001:DB8:0:0:0:0:0:', '2001:db8:8000::', '::'), fc.integer({ min: 1, max: 0xfff }))
  .map(([prefix, last]) => prefix + last.toString(16));
const anyHost = fc.oneof(name, ipv4, ipv6);

/** Entries that nearly match the host, since unrelated ones would all read `proxy`. */
function entriesNear(host: string) {
  const parent = host.slice(host.indexOf('.') + 1);
  const isAddress = /^[\d.]+$|:/.test(host);
  const prefix = fc.oneof(fc.nat(host.includes(':') ? 129 : 33), fc.constantFrom('08', '8x', '', '255.0.0.0', '-1', '+8'));
  const base = fc.oneof(fc.constant(host), host.includes(':') ? ipv6 : ipv4);
  const byDomain = [host, host, parent, `.${ host }`, `.${ parent }`, `*.${ parent }`, `*${ parent }`, `${ host }.`, `.${ parent }.`, host.slice(1), `.${ host.slice(1) }`];
  const byForm = [host.toUpperCase(), host.toLowerCase(), `${ host }:443`, `${ host }:8443`, `${ host }:`, `[${ host }]`, `[${ host }]:443`, `https://${ host }`, `"${ host }"`];
  const spellings = fc.constantFrom(...byDomain, ...byForm, '*', '', '.');

  return fc.oneof(spellings, isAddress ? fc.tuple(base, prefix).map((parts) => parts.join('/')) : spellings, anyHost);
}

function listNear(host: string) {
  const separator = fc.constantFrom(',', ',', ',', ',', ',', ', ', ' ,', ' ', ';', ',,', '\t', ',\n');

  return fc.array(fc.tuple(separator, entriesNear(host)), { minLength: 1, maxLength: 4 }).map((pairs) => pairs.flat().slice(1).join(''));
}

const proxies = fc.oneof(
  { weight: 3, arbitrary: fc.constant({ http_proxy: PROXY, HTTPS_PROXY: PROXY }) },
  { weight: 1, arbitrary: fc.dictionary(fc.constantFrom('http_proxy', 'HTTP_PROXY', 'https_proxy', 'HTTPS_PROXY', 'all_proxy', 'ALL_PROXY', 'Https_Proxy'), fc.constantFrom(PROXY, PROXY, '')) },
);

export const routeCase = anyHost.chain((host) => fc.record({
  url: fc.tuple(fc.constantFrom('https', 'https', 'http'), fc.constantFrom('', '', '', '', '.'), fc.constantFrom('', '', ':443', ':8443'))
    .map(([scheme, dot, port]) => `${ scheme }://${ host.includes(':') ? `[${ host }]` : host + dot }${ port }/`),
  env: fc.tuple(proxies, fc.dictionary(fc.constantFrom('NO_PROXY', 'no_proxy'), listNear(host), { minKeys: 1 })).map((parts) => Object.assign({}, ...parts)),
}));

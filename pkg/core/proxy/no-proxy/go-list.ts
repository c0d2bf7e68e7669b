import { contains, isLoopback, parseAddress, parseCidr, unmapped, type Range } from '../address/address';
import { toAsciiName } from '../address/host';
import { splitNoProxy, type NoProxyEntry } from './entries';
import { since, sinceGoPatches, type Client } from '../client';

/** An entry as Go reads it. An empty `port` matches any. */
export type GoPattern =
  | { kind: 'everything' }
  | { kind: 'range'; range: Range; port: string }
  | { kind: 'name'; suffix: string; includesApex: boolean; port: string };

/** Go's `net.SplitHostPort`, with the whole text as the host where that fails. */
function splitHostPort(text: string): [string, string] {
  const [, literal, name, port = ''] = /^(?:\[([^[\]]*)\]|([^:[\]]*)):([^:[\]]*)$/.exec(text) ?? [];

  return [literal ?? name ?? text, port];
}

/** Go's idea of white space has U+0085 and lacks U+FEFF, unlike JavaScript's. */
function trimSpace(text: string): string {
  const marked = text.replaceAll('\x85', ' ').replaceAll('\ufeff', '?');

  return text.slice(marked.length - marked.trimStart().length, marked.trimEnd().length);
}

/** Before 1.17, Go read `010` as ten. */
function withoutLeadingZeros(text: string): string {
  return /^[\d./]+$/.test(text) ? text.replace(/\b0+(?=\d)/g, '') : text;
}

export function readGoEntry(entry: string, client: Client): GoPattern | undefined {
  const text = trimSpace(entry).toLowerCase();
  const numeric = since(client, 1, 17) ? String : withoutLeadingZeros;
  const cidr = text.includes('/') ? parseCidr(numeric(text)) : undefined;
  const [host, port] = cidr ? [text, ''] : splitHostPort(text);
  const range = cidr ?? parseAddress(numeric(host));

  if (text === '*') {
    return { kind: 'everything' };
  }
  if (range) {
    return { kind: 'range', range: unmapped(range), port };
  }
  const name = host.replace(/^\*\./, '.');

  return name ? { kind: 'name', suffix: `.${ toAsciiName(name.replace(/^\./, '')) }`, includesApex: !name.startsWith('.'), port } : undefined;
}

/** From 1.23.7 and 1.24.1 an address may have a zone, and is no longer compared with names. */
function keepsAddressesApart(client: Client): boolean {
  return sinceGoPatches(client, 23, 7, 1);
}

function goAddress(host: string, client: Client): Range | undefined {
  const text = keepsAddressesApart(client) && host.includes(':') ? host.replace(/%.+/, '') : host;
  const address = parseAddress(since(client, 1, 17) ? text : withoutLeadingZeros(text));

  return address && unmapped(address);
}

export function goSkipsAsLoopback(host: string, client: Client): boolean {
  const address = goAddress(host, client);

  return address ? isLoopback(address) : host === 'localhost';
}

/** Before 1.11, Go compared text: no ranges, ports ignored, and `*` only alone. */
function matchesAsText(entry: string, host: string): boolean {
  const name = trimSpace(entry).toLowerCase().replace(/:[^:\]]*$/, '').replace(/^\./, '');

  return name !== '' && `.${ host }`.endsWith(`.${ name }`);
}

/** The entry that sends this host direct. */
export function goMatch(list: string, target: { host: string; port: string }, client: Client): NoProxyEntry | undefined {
  const address = goAddress(target.host, client);
  const host = toAsciiName(target.host).toLowerCase();
  const matchesNames = !address || !keepsAddressesApart(client);
  const matches = (pattern: GoPattern): boolean => {
    if (pattern.kind === 'everything') {
      return true;
    }
    const isHost = pattern.kind === 'range'
      ? address !== undefined && contains(pattern.range, address)
      : matchesNames && (host.endsWith(pattern.suffix) || (pattern.includesApex && `.${ host }` === pattern.suffix));

    return isHost && (pattern.port === '' || pattern.port === target.port);
  };

  return splitNoProxy(list).find(({ text }) => {
    const pattern = readGoEntry(text, client);

    return since(client, 1, 11) ? pattern && matches(pattern) : list === '*' || matchesAsText(text, host);
  });
}

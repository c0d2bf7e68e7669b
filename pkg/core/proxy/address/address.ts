import ipaddr from 'ipaddr.js';

/** A run of addresses, both ends included. A single address is a range of one. */
export interface Range {
  family: 4 | 6;
  first: bigint;
  last: bigint;
}

export const ADDRESS_BITS = { 4: 32, 6: 128 } as const;

const OCTET = /(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)/.source;
const DOTTED_QUAD = new RegExp(`^${ OCTET }\\.${ OCTET }\\.${ OCTET }\\.${ OCTET }$`);
const IPV6_GROUPS = /^[0-9a-f]{0,4}(?::[0-9a-f]{0,4}){2,8}$/i;
const MAPPED_PREFIX = 0xffffn;

function parseIpv4(text: string): bigint | undefined {
  const match = DOTTED_QUAD.exec(text);

  return match ? BigInt(Number(match[1]) * 2 ** 24 + Number(match[2]) * 2 ** 16 + Number(match[3]) * 2 ** 8 + Number(match[4])) : undefined;
}

function parseIpv6(text: string): bigint | undefined {
  // The library reads `::1.2.3.4` as IPv4-mapped, which no client does, so it is given plain groups only.
  const tailStart = text.lastIndexOf(':') + 1;
  const tail = parseIpv4(text.slice(tailStart));
  const groups = tail === undefined ? text : `${ text.slice(0, tailStart) }${ (tail >> 16n).toString(16) }:${ (tail & 0xffffn).toString(16) }`;

  if (!IPV6_GROUPS.test(groups) || /:::|^:[^:]|[^:]:$/.test(groups)) {
    return undefined;
  }
  try {
    return ipaddr.IPv6.parse(groups).parts.reduce((sum, part) => (sum << 16n) | BigInt(part), 0n);
  } catch {
    return undefined;
  }
}

/** As strict as Go and `inet_pton`: no leading zeros, short forms, brackets or zones. */
export function parseAddress(text: string): Range | undefined {
  const family = text.includes(':') ? 6 : 4;
  const value = family === 6 ? parseIpv6(text) : parseIpv4(text);

  return value === undefined ? undefined : { family, first: value, last: value };
}

/** The network with this prefix length that holds the range's first address. */
export function networkOf({ family, first }: Range, prefix: number): Range {
  const hostMask = (1n << BigInt(ADDRESS_BITS[family] - prefix)) - 1n;

  return { family, first: first & ~hostMask, last: first | hostMask };
}

export function parseCidr(text: string): Range | undefined {
  const [, base, prefix] = /^([^/]+)\/(\d+)$/.exec(text) ?? [];
  const address = base === undefined ? undefined : parseAddress(base);

  return address && Number(prefix) <= ADDRESS_BITS[address.family] ? networkOf(address, Number(prefix)) : undefined;
}

export function parseRange(text: string): Range | undefined {
  return text.includes('/') ? parseCidr(text) : parseAddress(text);
}

export function isAddressOrRange(text: string): boolean {
  return parseRange(text) !== undefined;
}

export function contains(outer: Range, inner: Range): boolean {
  return outer.family === inner.family && outer.first <= inner.first && inner.last <= outer.last;
}

/** The address this far into the range, or its last one. */
export function addressAt(range: Range, offset: bigint): Range {
  const value = range.first + offset < range.last ? range.first + offset : range.last;

  return { family: range.family, first: value, last: value };
}

/** Go treats `::ffff:10.0.0.1` as `10.0.0.1`. */
export function unmapped(range: Range): Range {
  const isMapped = range.family === 6 && range.first >> 32n === MAPPED_PREFIX && range.last >> 32n === MAPPED_PREFIX;

  return isMapped ? { family: 4, first: range.first & 0xffffffffn, last: range.last & 0xffffffffn } : range;
}

export function isLoopback(address: Range): boolean {
  const { family, first } = unmapped(address);

  return family === 4 ? first >> 24n === 127n : first === 1n;
}

/** An address in its usual form, or a network in CIDR form. */
export function formatRange({ family, first, last }: Range): string {
  const bits = ADDRESS_BITS[family];
  const bytes = Array.from({ length: bits / 8 }, (_, index) => Number((first >> BigInt(bits - 8 * (index + 1))) & 0xffn));
  const address = ipaddr.fromByteArray(bytes);
  const text = address instanceof ipaddr.IPv6 ? address.toRFC5952String() : address.toString();

  return first === last ? text : `${ text }/${ bits - (last - first).toString(2).length }`;
}

/** The many spellings that C resolvers take for an IPv4 address: `10.5`, `0xa.0.0.1`, `010.0.0.1`, `167772161`. */
export function normaliseIpv4(text: string): string | undefined {
  const isNumeric = /^(?:0x[0-9a-f]{1,8}|0[0-7]{0,15}|[1-9]\d{0,9})(?:\.(?:0x[0-9a-f]{1,8}|0[0-7]{0,15}|[1-9]\d{0,9})){0,3}$/i.test(text);

  return isNumeric && ipaddr.IPv4.isValid(text) ? ipaddr.IPv4.parse(text).toString() : undefined;
}

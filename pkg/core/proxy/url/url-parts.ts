import type { Span } from '../../model/types';
import { locateCredentials, schemeLength, type CredentialSpans } from './locate-credentials';

export interface Part extends Span {
  text: string;
}

/** A URL taken apart as its author meant it, so that each part can be judged and mended on its own. */
export interface UrlParts {
  /** Spaces, quotes or `NAME=` that were copied along with the URL. */
  before: Part;
  /** With its colon and slashes; empty when there is none. */
  scheme: Part;
  credentials?: { placement: CredentialSpans['placement']; whole: Part; user: Part; password?: Part };
  host: Part;
  /** Without its colon; absent when there is no colon. */
  port?: Part;
  /** Path, query and fragment. */
  tail: Part;
  after: Part;
}

const WRAPPING = /[\s\p{Cf}"'“”‘’]/u;
/** The variable's own name, as a shell or YAML has it. */
const OWN_NAME = /(?:export )?\w{0,20}_proxy ?=|(?:\w{0,20}_proxy|value): (?=["']?https?:\/\/)/;
const OPENING_BRACKET = /[<([`](?=(?:https?|socks5h?):\/\/)/;
const CLOSING_BRACKETS: Record<string, string> = { '<': '>', '(': ')', '[': ']', '`': '`' };
const LEADING_WRAPPING = new RegExp(`^(?:${ WRAPPING.source }|${ OWN_NAME.source }|${ OPENING_BRACKET.source })*`, 'iu');
const BARE_IPV6 = /^[0-9a-f]{0,4}(?::[0-9a-f.]{0,15}){2,8}$/i;

function wrappingEnd(value: string, start: number): number {
  const closers = `,;${ CLOSING_BRACKETS[value.charAt(start - 1)] ?? '' }`;
  let end = value.length;

  while (end > start && (WRAPPING.test(value.charAt(end - 1)) || closers.includes(value.charAt(end - 1)))) {
    end -= 1;
  }

  return end;
}

/** Where the host ends in `host:port`. */
function hostLength(authority: string): number {
  if (authority.startsWith('[')) {
    return /^\[[^\]]*\](?=:)/.exec(authority)?.[0].length ?? authority.length;
  }
  const isIpv6 = BARE_IPV6.test(authority) && (authority.includes('::') || authority.split(':').length >= 8);

  return isIpv6 || !authority.includes(':') ? authority.length : authority.indexOf(':');
}

export function parseUrlParts(value: string): UrlParts {
  const part = (start: number, end: number): Part => ({ start, end, text: value.slice(start, end) });
  const start = LEADING_WRAPPING.exec(value)?.[0].length ?? 0;
  const trimmedEnd = wrappingEnd(value, start);
  // A password that ends the value may end in anything, so only white space and a closing quote are taken from it.
  const endsInPassword = start === 0 && locateCredentials(value.slice(0, trimmedEnd))?.placement === 'after-host';
  const end = endsInPassword ? value.trimEnd().length : trimmedEnd;
  const url = value.slice(start, end);
  const within = (span: Span): Part => part(start + span.start, start + span.end);

  const scheme = part(start, start + schemeLength(url));
  const spans = locateCredentials(url);
  const credentials = spans && { ...spans, whole: within(spans.whole), user: within(spans.user), password: spans.password && within(spans.password) };
  const addressStart = credentials && credentials.placement !== 'after-host' ? credentials.whole.end : scheme.end;
  const addressEnd = credentials?.placement === 'after-host' ? credentials.whole.start : end;
  const authority = /^[^/?#]*/.exec(value.slice(addressStart, addressEnd))?.[0] ?? '';
  const host = part(addressStart, addressStart + hostLength(authority));
  const tail = part(addressStart + authority.length, addressEnd);

  return {
    before: part(0, start),
    scheme,
    credentials,
    host,
    port: host.end < tail.start ? part(host.end + 1, tail.start) : undefined,
    tail,
    after: part(end, value.length),
  };
}

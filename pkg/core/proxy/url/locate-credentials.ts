import type { Span } from '../../model/types';

/** Where the user meant the credentials to be, which is often not where a URL parser finds them. */
export interface CredentialSpans {
  /** `no-host` is `name:text` with no `@`: a password whose host is missing, or else a badly mistyped port. */
  placement: 'before-host' | 'after-host' | 'no-host';
  /** The credentials with the separator that joins them to the address. */
  whole: Span;
  user: Span;
  password?: Span;
}

const ANY_SCHEME = /^[^:@]*:\/\/+(?:https?:\/\/)*/i;
const MISTYPED_SCHEME = /^[\s"'<“‘]*(?:(?:https?|socks\w{0,2})(?:[:;]?[/\\]+|:(?=[^:@]*:|[^@]*$))|\/\/)/i;
/** The host may be malformed too, and the password after it must still be found. */
const HOST_AND_PORT = /^(\[[0-9a-f:.]+\]|[^:@/]+):(\d{1,5})(?=\/?[@:\s,;|])/i;
const ENDS_AS_ADDRESS = /^(\[[0-9a-f:.]+\]|[\w.-]+)(?::(\d{1,5}))?\/?[\s"'>”’]*$/i;
const DOTTED_HOST_AND_PORT = /^[^:]*\..*:\d+$/;
const USER_AND_PASSWORD = /^[^:/=]+:(?!\/\/)./s;
/** Up to five digits, perhaps with a sign, a space, closing punctuation or a path. */
const SLOPPY_PORT = /^\s?[+-]?\d{0,5}[\s"'>”’.,;]*$|^\d{1,5}\/|^\/$/;
const PORT_AND_JUNK = /^\d{2,6}(?:[a-z]?$|[^a-z0-9])/i;
const UNBRACKETED_IPV6 = /^[0-9a-f]{0,4}(?::[0-9a-f]{0,5}){2,8}\]?(?:\/\d*)?$/i;
const USUAL_PORTS = new Set(['80', '443', '1080', '3128', '3129', '8000', '8080', '8081', '8118', '8443', '8888', '9090']);

/** A dotted name or an address, as opposed to a single word. */
function isQualified(host: string): boolean {
  return /[.[]/.test(host);
}

/** The length of the scheme and its slashes, however they are mistyped. */
export function schemeLength(value: string): number {
  return (ANY_SCHEME.exec(value) ?? MISTYPED_SCHEME.exec(value))?.[0].length ?? 0;
}

function userAndPassword(value: string, start: number, end: number): Pick<CredentialSpans, 'user' | 'password'> {
  // Someone who encodes `user:password` in one go encodes the colon too.
  const colon = /:/.exec(value.slice(start, end)) ?? /%3A/i.exec(value.slice(start, end));

  return colon ? { user: { start, end: start + colon.index }, password: { start: start + colon.index + colon[0].length, end } } : { user: { start, end } };
}

/** Names such as `john.doe` and passwords such as `8080` make either side of an `@` look like the proxy, so the two are weighed. */
function endsWithProxy(value: string, head: { host: string; port: string }): boolean {
  const [address, host = '', port] = ENDS_AS_ADDRESS.exec(value.slice(value.lastIndexOf('@') + 1)) ?? [];

  if (!value.includes('@') || address === undefined || Number(port ?? 0) > 65535) {
    return false;
  }
  const headLooksLikeProxy = isQualified(head.host) && USUAL_PORTS.has(head.port);

  return !headLooksLikeProxy || (port !== undefined && (isQualified(host) || USUAL_PORTS.has(port)));
}

/** `host:port@user:password` and `host:port:user:password`, as proxy vendors and other tools write it. */
function afterHost(value: string, start: number): CredentialSpans | undefined {
  const [address, host = '', port = ''] = HOST_AND_PORT.exec(value.slice(start)) ?? [];

  if (!address) {
    return undefined;
  }
  const separator = start + address.length;
  const userStart = separator + (value[separator] === '/' ? 2 : 1);
  const rest = value.slice(userStart);
  const isSecondProxy = value[userStart - 1] !== '@' && ENDS_AS_ADDRESS.test(rest) && DOTTED_HOST_AND_PORT.test(rest);

  if (!USER_AND_PASSWORD.test(rest) || isSecondProxy || endsWithProxy(value.slice(separator), { host, port })) {
    return undefined;
  }

  return { placement: 'after-host', whole: { start: separator, end: value.length }, ...userAndPassword(value, userStart, value.length) };
}

/** Whatever follows a colon and cannot be a port or the rest of an IPv6 address is taken for a password, so that it is never shown. */
function withoutHost(value: string, start: number): CredentialSpans | undefined {
  const body = value.slice(start);
  const [, name = '', afterColon = ''] = /^([^:/[]*):(.*)$/s.exec(body) ?? [];
  const isPort = SLOPPY_PORT.test(afterColon) || (name.includes('.') && PORT_AND_JUNK.test(afterColon));

  if (isPort || UNBRACKETED_IPV6.test(body)) {
    return undefined;
  }

  return { placement: 'no-host', whole: { start, end: value.length }, ...userAndPassword(value, start, value.length) };
}

/** A host has no `@`, so the credentials run to the last one, whatever they hold. */
export function locateCredentials(value: string): CredentialSpans | undefined {
  const start = schemeLength(value);
  const at = value.lastIndexOf('@');
  const misplaced = afterHost(value, start);

  if (misplaced || at < start) {
    return misplaced ?? withoutHost(value, start);
  }

  return { placement: 'before-host', whole: { start, end: at + 1 }, ...userAndPassword(value, start, at) };
}

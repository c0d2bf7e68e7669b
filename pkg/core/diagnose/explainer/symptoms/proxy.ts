import { untrustedProxyCertificate } from '../causes/certificates';
import * as proxy from '../causes/proxy';
import { clusterDnsDown, listNotApplied, missingFromNoProxy } from '../causes/routing';
import type { Symptom } from '../types';
import { afterUrl, anyOf } from './patterns';

/** A proxy's answer to CONNECT as curl, Git, Python and nc word it. */
function connectStatus(codes: RegExp): RegExp {
  const prefixes = String.raw`tunnel failed, response |Tunnel connection failed: |Proxy error: \W{0,2}HTTP/1\.[01] `;

  return new RegExp(`(?:${ prefixes })(?:${ codes.source })|HTTP code (?:${ codes.source }) from proxy`);
}

/** Go and wget give only the status text. */
function connectText(texts: RegExp): RegExp {
  const prefixes = String.raw`(?:do request|dialing backend|reach service|tunneling failed): |(?:dialer response|Remotedialer proxy error[^"]{0,40})\\?" error=\\?"`;

  return anyOf(afterUrl(texts), new RegExp(`(?:${ prefixes })(?:${ texts.source })`));
}

/** Proxies word their refusals freely. Go's own errors start in lower case, so a capitalised word after an https:// URL is the proxy's. */
const ANY_STATUS_TEXT = /: (?!Get |Head |Post |Put |Patch |Delete )(?=[A-Z][a-z]|unknown status code)(?<=\b(?:Get|Head|Post|Put|Patch|Delete) \W{0,8}https:\/\/\S{1,1500}: )/;

export const PROXY_FAULTS: Symptom[] = [
  {
    id: 'proxy-url-malformed',
    pattern: /invalid proxy address|Unsupported proxy (?:syntax|scheme)|(?:lookup|resolve proxy:) (?:https?|socks5h?)(?:[ :]|$)|resolve proxy: \S{1,300}@|proxyconnect tcp: dial tcp(?: :\d|: address |: lookup tcp\/)|invalid userinfo|invalid port \S{1,300} after host/,
    summary: 'The client could not read the proxy URL.',
    causes: [proxy.malformedProxyUrl, proxy.staleProxy],
  },
  {
    id: 'proxy-unresolved',
    pattern: /proxyconnect tcp: dial tcp: lookup |Could(?: not|n't) resolve proxy/,
    summary: 'The proxy\'s name does not resolve.',
    causes: [clusterDnsDown, proxy.proxyNameUnknown, proxy.staleProxy, proxy.malformedProxyUrl],
  },
  {
    id: 'proxy-refused',
    pattern: /proxyconnect tcp: .{0,160}(?:connection refused|actively refused)|over proxy .{0,300}(?:refused|Could not connect)/,
    summary: 'The connection to the proxy was refused, or could not be opened.',
    causes: [proxy.proxyPortMissing, proxy.proxyOnLoopback, proxy.proxyDown, proxy.staleProxy],
  },
  {
    id: 'proxy-timeout',
    pattern: /proxyconnect tcp: .{0,160}(?:timeout|timed out|no route to host|unreachable|did not properly respond)|over proxy .{0,300}[Tt]ime/,
    summary: 'The proxy is out of reach.',
    causes: [proxy.proxyPortMissing, proxy.proxyFirewalled, proxy.staleProxy],
  },
  {
    id: 'proxy-tls-untrusted',
    pattern: /proxyconnect tcp: .{0,60}x509: /,
    summary: 'The proxy\'s own certificate was rejected.',
    causes: [untrustedProxyCertificate, proxy.staleProxy],
  },
  {
    id: 'proxy-not-tls',
    pattern: /proxyconnect tcp: (?:tls: |EOF|net\/http: TLS)/,
    summary: 'The client spoke TLS to the proxy, which did not answer in TLS.',
    causes: [proxy.tlsToPlainProxy, proxy.staleProxy],
  },
  {
    id: 'proxy-authentication',
    // tinyproxy answers a wrong password with 401.
    pattern: anyOf(
      connectStatus(/40[17]/),
      connectText(/Unauthorized|[Aa]uthentication ?[Rr]equired/),
      /[Pp]roxy [Aa]uthentication [Rr]equired|Proxy-Authenticate: /,
      /(?:code|error:|status:?|HTTP\/1\.[01]|TCP_DENIED\/) ?407\b|407 received while/,
      /username\/password authentication failed|no acceptable authentication methods|rejected by the SOCKS5 server/,
    ),
    summary: 'The proxy wants credentials that it did not get (407).',
    causes: [proxy.malformedProxyUrl, proxy.credentialsMissing, proxy.credentialsWrong, proxy.unsupportedScheme, proxy.staleProxy],
  },
  {
    id: 'proxy-cannot-reach',
    pattern: anyOf(
      connectStatus(/5\d\d/),
      connectText(/Service Unavailable|Internal Server Error|Bad Gateway|Gateway Time-?out|Unable to connect|Host Not Found|Parent proxy|notresolvable|cannotconnect/),
      /socks connect tcp \S{1,600} unknown error|(?:[Cc]an't|cannot) complete SOCKS/,
    ),
    summary: 'The proxy took the request, but could not reach the destination.',
    causes: [listNotApplied, missingFromNoProxy, proxy.proxyCannotReach],
  },
  {
    id: 'proxy-denied',
    pattern: anyOf(
      connectStatus(/[34]\d\d/),
      connectText(/Forbidden|Access violation|Access [Dd]enied|Filtered|URLBlocked|Method Not Allowed/),
      ANY_STATUS_TEXT,
      /TCP_DENIED\/403|ERR_ACCESS_DENIED/,
    ),
    summary: 'The proxy refused to connect to that host or port.',
    causes: [listNotApplied, proxy.proxyDenies, missingFromNoProxy],
  },
  {
    id: 'proxy-closed',
    pattern: /Proxy CONNECT aborted|proxyconnect tcp: |malformed HTTP (?:response|status code)/,
    summary: 'The proxy closed the connection, or did not answer in HTTP.',
    causes: [proxy.proxyDenies, proxy.proxyDown, proxy.staleProxy],
  },
];

import { untrustedProxyCertificate } from '../causes/certificates';
import * as proxy from '../causes/proxy';
import { listNotApplied, missingFromNoProxy } from '../causes/routing';
import type { Symptom } from '../types';

/** A proxy's refusal as curl, Git and Python word it, and as Go does, which gives only the status text. */
function proxyStatus(codes: string, texts: string, ...others: RegExp[]): RegExp {
  return new RegExp([
    `(?:tunnel failed, response|Tunnel connection failed:) (?:${ codes })`,
    `HTTP code (?:${ codes }) from proxy`,
    String.raw`(?:https?://\S{1,300}|do request|dialing backend|reach service): (?:${ texts })`,
    String.raw`dialer response\\?" error=\\?"(?:${ texts })`,
    ...others.map(({ source }) => source),
  ].join('|'));
}

export const PROXY_FAULTS: Symptom[] = [
  {
    id: 'proxy-url-malformed',
    pattern: /invalid proxy address|Unsupported proxy (?:syntax|scheme)|(?:lookup|resolve proxy:) (?:https?|socks5h?)(?:[ :]|$)|resolve proxy: \S{1,300}@|proxyconnect tcp: dial tcp :\d|invalid userinfo|invalid port \S{1,300} after host/,
    summary: 'The client could not read the proxy URL.',
    causes: [proxy.malformedProxyUrl, proxy.staleProxy],
  },
  {
    id: 'proxy-unresolved',
    pattern: /proxyconnect tcp: dial tcp: lookup |Could(?: not|n't) resolve proxy/,
    summary: 'The proxy\'s name does not resolve.',
    causes: [proxy.proxyNameUnknown, proxy.staleProxy, proxy.malformedProxyUrl],
  },
  {
    id: 'proxy-refused',
    pattern: /proxyconnect tcp: .{0,160}(?:connection refused|actively refused)|over proxy .{0,300}(?:refused|Could not connect)/,
    summary: 'The connection to the proxy was refused, or could not be opened.',
    causes: [proxy.proxyPortMissing, proxy.proxyDown, proxy.staleProxy],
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
    pattern: proxyStatus('40[17]', 'Unauthorized|authenticationrequired', /[Pp]roxy [Aa]uthentication [Rr]equired|Proxy-Authenticate: /, /(?:code|error:|status:?|HTTP\/1\.[01]|TCP_DENIED\/) ?407\b|407 received while/),
    summary: 'The proxy wants credentials that it did not get (407).',
    causes: [proxy.malformedProxyUrl, proxy.credentialsMissing, proxy.credentialsWrong, proxy.unsupportedScheme, proxy.staleProxy],
  },
  {
    id: 'proxy-denied',
    pattern: proxyStatus('403|405', 'Forbidden|Access violation|Access denied|Filtered|URLBlocked|Method Not Allowed', /TCP_DENIED\/403|ERR_ACCESS_DENIED/),
    summary: 'The proxy refused to connect to that host or port.',
    causes: [listNotApplied, proxy.proxyDenies, missingFromNoProxy],
  },
  {
    id: 'proxy-cannot-reach',
    pattern: proxyStatus('50[0234]', 'Service Unavailable|Internal Server Error|Bad Gateway|Gateway Time-?out|Unable to connect|notresolvable|cannotconnect'),
    summary: 'The proxy took the request, but could not reach the destination.',
    causes: [listNotApplied, missingFromNoProxy, proxy.proxyCannotReach],
  },
  {
    id: 'proxy-closed',
    pattern: /Proxy CONNECT aborted|proxyconnect tcp: |malformed HTTP (?:response|status code)/,
    summary: 'The proxy closed the connection, or did not answer in HTTP.',
    causes: [proxy.proxyDenies, proxy.proxyDown, proxy.staleProxy],
  },
];

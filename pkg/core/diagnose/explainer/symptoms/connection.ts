import { idleTimeout, proxyCannotReach, proxyDenies, proxyFirewalled } from '../causes/proxy';
import * as routing from '../causes/routing';
import { tunnelIgnoresProxy, windowsLacksVariables } from '../causes/versions';
import type { Symptom } from '../types';
import { afterUrl, anyOf } from './patterns';

const WENT_DIRECT = [
  routing.proxyWasDialled,
  routing.localServiceDown,
  routing.clusterNetworkDown,
  windowsLacksVariables,
  routing.variablesNotReceived,
  routing.noDirectRoute,
];

export const CONNECTION_FAULTS: Symptom[] = [
  {
    id: 'name-unresolved',
    pattern: /lookup \S{1,253}(?: on \S{1,60})? (?:no such host|server misbehaving|Name or service not known|[Tt]emporary failure|Try again|(?:read|dial|write) udp|i\/o timeout)|Could(?: not|n't) resolve host|Resolving timed out/,
    summary: 'A name does not resolve. Through a proxy the client would not have looked up the destination at all.',
    causes: [...WENT_DIRECT, routing.clusterDnsDown],
  },
  {
    id: 'connection-refused',
    pattern: /dial tcp.{0,120}(?:connection refused|actively refused)|[Ff]ailed (?:to )?connect to .{0,300}(?:Connection refused|Could(?: not|n't) connect to server)/,
    summary: 'The connection was refused, or could not be opened.',
    causes: [...WENT_DIRECT, routing.destinationDown],
  },
  {
    id: 'connection-timeout',
    pattern: /dial tcp.{0,120}(?:i\/o timeout|timed out|no route to host|network is unreachable|did not properly respond)|[Ff]ailed (?:to )?connect to .{0,300}(?:[Tt]imed out|Timeout was reached|No route to host|unreachable)|curl: \(7\)/,
    summary: 'Nothing answered at that address.',
    causes: [tunnelIgnoresProxy, ...WENT_DIRECT],
  },
  {
    id: 'request-timeout',
    pattern: anyOf(
      /TLS handshake timeout|Client\.Timeout exceeded|while waiting for connection|timeout awaiting response headers/,
      afterUrl(/context deadline exceeded|(?:read|write) tcp \S{1,120} (?:i\/o timeout|\w{4,5}: connection timed out)/),
      /curl: \(28\)|(?:Operation|Connection) timed out after \d/,
    ),
    summary: 'The request timed out. The message does not say at which step.',
    causes: [routing.localServiceDown, proxyFirewalled, routing.noDirectRoute, routing.missingFromNoProxy, proxyCannotReach, routing.variablesNotReceived],
  },
  {
    id: 'connection-reset',
    pattern: anyOf(
      /[Cc]onnection reset by peer|forcibly closed by the remote host|http2: client connection lost|short read: expected/,
      afterUrl(/(?:unexpected )?EOF/),
      /SSL_ERROR_SYSCALL|unexpected eof while reading|Encountered end of file|Empty reply from server|non-properly terminated|curl: \((?:18|56)\)/,
    ),
    summary: 'The other side closed the connection.',
    causes: [routing.localServiceDown, routing.missingFromNoProxy, proxyDenies, idleTimeout],
  },
];

import { idleTimeout, proxyCannotReach, proxyDenies, proxyFirewalled } from '../causes/proxy';
import * as routing from '../causes/routing';
import { tunnelIgnoresProxy, windowsLacksVariables } from '../causes/versions';
import type { Symptom } from '../types';

const WENT_DIRECT = [routing.proxyWasDialled, routing.clusterNetworkDown, windowsLacksVariables, routing.variablesNotReceived, routing.noDirectRoute];

export const CONNECTION_FAULTS: Symptom[] = [
  {
    id: 'name-unresolved',
    pattern: /lookup \S{1,253}(?: on \S{1,60})? (?:no such host|server misbehaving|[Tt]emporary failure|Try again|(?:read|dial|write) udp|i\/o timeout)|Could(?: not|n't) resolve host|Resolving timed out/,
    summary: 'A name does not resolve. Through a proxy the client would not have looked up the destination at all.',
    causes: WENT_DIRECT,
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
    pattern: /TLS handshake timeout|Client\.Timeout exceeded|while waiting for connection|https?:\/\/\S{1,300}: context deadline exceeded|curl: \(28\)/,
    summary: 'The request timed out. The message does not say at which step.',
    causes: [proxyFirewalled, routing.noDirectRoute, routing.missingFromNoProxy, proxyCannotReach, routing.variablesNotReceived],
  },
  {
    id: 'connection-reset',
    pattern: /[Cc]onnection reset by peer|https?:\/\/\S{1,300}: (?:unexpected )?EOF|SSL_ERROR_SYSCALL|unexpected eof while reading/,
    summary: 'The other side closed the connection.',
    causes: [routing.missingFromNoProxy, proxyDenies, idleTimeout],
  },
];

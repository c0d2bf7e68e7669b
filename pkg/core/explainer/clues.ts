import type { ClusterContext } from '../config/cluster-context';
import { checkConfig } from '../config/check-config';
import { effectiveValue } from '../config/env';
import type { Finding } from '../config/types';
import { parseEndpoint } from '../network/endpoint';
import { hostInUrl } from '../network/host';
import { splitCredentials, type ProxyParts } from '../proxy-url/credentials';
import { routeFor, type Route } from '../routing/route-for';
import { ROUTE_CLIENTS } from '../routing/routes-table';
import { dialledPeer, requestedOrigin } from './message-target';

export interface ClusterFacts extends ClusterContext {
  /** The proxy for https:// addresses. Absent when none is set. */
  proxy?: ProxyParts;
  /** Errors and warnings. */
  findings: Finding[];
}

/** All that a cause may consult. */
export interface Clues {
  /** With its secrets masked. */
  message: string;
  /** The host that the failed request was for. */
  host?: string;
  /** What the client tried to open or resolve. */
  peer?: { host: string; port?: string };
  /** How the client reaches `host` with this cluster's values. */
  route?: Route;
  cluster?: ClusterFacts;
}

export function clusterFacts(context: ClusterContext): ClusterFacts {
  const proxy = effectiveValue(context.input.env, 'HTTPS_PROXY');

  return {
    ...context,
    proxy: proxy ? splitCredentials(proxy) : undefined,
    findings: checkConfig(context.input).filter(({ severity }) => severity !== 'hint'),
  };
}

export function hostOf(address: string | undefined): string | undefined {
  return parseEndpoint(address ?? '')?.host;
}

export function cluesFor(message: string, cluster?: ClusterFacts): Clues {
  const peer = dialledPeer(message);
  const peerIsProxy = /proxyconnect|resolve proxy|over proxy/.test(message) || peer?.host === hostOf(cluster?.proxy?.address);
  const dialled = peer && !peerIsProxy ? `https://${ hostInUrl(peer.host) }:${ peer.port ?? 443 }` : undefined;
  const isCurl = message.includes('curl: (');
  // curl seldom names the URL, and the installer's curl calls only Rancher.
  const origin = requestedOrigin(message) ?? dialled ?? (isCurl ? parseEndpoint(cluster?.input.serverUrl ?? '')?.url : undefined);
  const host = hostOf(origin);
  const client = isCurl ? ROUTE_CLIENTS.newCurl : ROUTE_CLIENTS.go;

  return { message, host, peer, cluster, route: cluster && origin && host ? routeFor(cluster.input.env, origin, client) : undefined };
}

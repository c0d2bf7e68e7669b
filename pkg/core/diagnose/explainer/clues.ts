import type { ClusterContext } from '../../model/cluster-context';
import { checkConfig } from '../../check/check-config';
import { effectiveValue } from '../../model/env';
import type { Env, Finding } from '../../model/types';
import { parseEndpoint } from '../../proxy/url/endpoint';
import { hostInUrl, isHostName } from '../../proxy/address/host';
import { splitCredentials, type ProxyParts } from '../../proxy/url/credentials';
import { containerdEnv } from '../../proxy/routing/containerd-env';
import { routeFor, type Route } from '../../proxy/routing/route-for';
import { ROUTE_CLIENTS } from '../../cluster/routes-table';
import { dialledPeer, requestedOrigin, type Peer } from './message-target';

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
  peer?: Peer;
  /** The peer is a proxy, by the message's words or by this cluster's values. */
  peerIsProxy: boolean;
  /** How the client reaches `host` with this cluster's values. */
  route?: Route;
  cluster?: ClusterFacts;
}

/** Image pulls, and the CNI plugins that containerd starts. */
const FROM_CONTAINERD = /failed to (?:resolve reference|do request|pull and unpack|setup network for sandbox)|plugin type=/;

function proxyIn(env: Env): ProxyParts | undefined {
  const proxy = effectiveValue(env, 'HTTPS_PROXY');

  return proxy ? splitCredentials(proxy) : undefined;
}

export function clusterFacts(context: ClusterContext): ClusterFacts {
  return {
    ...context,
    proxy: proxyIn(context.input.env),
    findings: checkConfig(context.input).filter(({ severity }) => severity !== 'hint'),
  };
}

function asContainerdSees(facts: ClusterFacts): ClusterFacts {
  const env = containerdEnv(facts.input);

  return { ...facts, input: { ...facts.input, env }, proxy: proxyIn(env) };
}

export function hostOf(address: string | undefined): string | undefined {
  return parseEndpoint(address ?? '')?.host;
}

export function portOf(address: string): string | undefined {
  return /:(\d+)\/?\s*$/.exec(address)?.[1];
}

/** Go prints the address that it dialled, not the name, so a named proxy is known only by its port. */
function isClusterProxy({ host, port }: Peer, { address }: ProxyParts): boolean {
  const proxyHost = hostOf(address) ?? '';
  const proxyPort = portOf(address);

  if (host === proxyHost) {
    return !port || !proxyPort || port === proxyPort;
  }

  return isHostName(proxyHost) && !isHostName(host) && port !== undefined && port === proxyPort && !['80', '443'].includes(port);
}

/** The cluster agent's tunnel to Rancher. RKE2 and K3s word their own tunnel alike, on other ports. */
function isAgentTunnel(message: string, peer?: Peer): boolean {
  return /Failed to connect to proxy[."\\]|Remotedialer proxy error|steve aggregation/.test(message) && !['6443', '9345'].includes(peer?.port ?? '');
}

export function cluesFor(message: string, facts?: ClusterFacts): Clues {
  const cluster = facts && FROM_CONTAINERD.test(message) ? asContainerdSees(facts) : facts;
  const peer = dialledPeer(message);
  const peerIsProxy = /proxyconnect|resolve proxy|over proxy/.test(message) || Boolean(peer && cluster?.proxy && isClusterProxy(peer, cluster.proxy));
  const dialled = peer && !peerIsProxy ? `https://${ hostInUrl(peer.host) }:${ peer.port ?? 443 }` : undefined;
  const isCurl = message.includes('curl: (');
  const rancher = parseEndpoint(cluster?.input.serverUrl ?? '')?.url;
  // curl seldom names the URL, and the installer's curl calls only Rancher.
  const origin = requestedOrigin(message) ?? (isAgentTunnel(message, peer) ? rancher : undefined) ?? dialled ?? (isCurl ? rancher : undefined);
  const host = hostOf(origin);
  const client = isCurl ? ROUTE_CLIENTS.newCurl : ROUTE_CLIENTS.go;

  return { message, host, peer, peerIsProxy, cluster, route: cluster && origin && host ? routeFor(cluster.input.env, origin, client) : undefined };
}

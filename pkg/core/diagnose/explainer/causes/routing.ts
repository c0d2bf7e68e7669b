import { destinationsOf } from '../../../cluster/destinations';
import { contains, parseAddress, type Range } from '../../../proxy/address/address';
import { isOwnHost } from '../../../proxy/address/host';
import { isMetadataHost } from '../../../cluster/metadata-hosts';
import { hostOf, type Clues } from '../clues';
import { byCluster, byFinding, cause, likely, possible, POSSIBLE, RUN_NODE_CHECK, unlikely } from './cause';

/** Why a host is one that no proxy can reach, if it is. */
function insideBecause({ host, message, cluster }: Clues): string | undefined {
  if (!host) {
    return undefined;
  }
  const { services, pods, domain, nodeRanges, nodeNames } = destinationsOf(cluster?.input ?? { env: [] });
  const address = parseAddress(host);
  const within = (ranges: Range[]): boolean => address !== undefined && ranges.some((range) => contains(range, address));

  const reasons: [boolean, string][] = [
    [host.endsWith('.svc') || host.endsWith(`.${ domain }`), 'a service of the cluster'],
    [within(services), 'in the service range'],
    [within(pods), 'in the pod range'],
    [nodeNames.includes(host) || within(nodeRanges) || message.includes(`${ host }:10250`), 'a node'],
    [isMetadataHost(host), 'the cloud\'s metadata service'],
  ];

  return reasons.find(([holds]) => holds)?.[1];
}

export const missingFromNoProxy = cause(
  'The destination is internal but missing from NO_PROXY, so the request went to the proxy.',
  'Add the host or its range to NO_PROXY. For a message from the Rancher server\'s log, add it to the server\'s own list.',
  (clues) => {
    const { host, route, cluster } = clues;
    const inside = insideBecause(clues);

    if (route?.via === 'direct') {
      return unlikely(`This cluster's values send ${ host } direct.`);
    }
    if (!route) {
      return inside ? likely(`${ host } is ${ inside }.`) : POSSIBLE;
    }
    if (inside) {
      return likely(`${ host } is ${ inside }, and this cluster's values send it through the proxy.`);
    }
    const isOwn = [cluster?.input.vcenter, ...cluster?.input.registries ?? []].some((address) => hostOf(address) === host);

    return (isOwn ? likely : possible)(`This cluster's values send ${ host } through the proxy.`);
  },
);

export const listNotApplied = cause(
  'The program has another NO_PROXY than the cluster: an older list, or the Rancher server\'s. Or it is curl, which reads ranges and wildcards differently.',
  'See the status tab for nodes that are out of date, and run the node check as root.',
  ({ host, route }) => (route?.via === 'direct' ? likely(`This cluster's values send ${ host } direct, yet a proxy answered.`) : undefined),
);

export const noDirectRoute = cause(
  'The request went direct, and there is no direct route or DNS entry for the destination.',
  'If it lies beyond the proxy, set HTTPS_PROXY and take out the NO_PROXY entry that covers it. Otherwise open the firewall, or correct DNS.',
  byCluster(({ proxy }, clues) => {
    const { host, route } = clues;

    if (insideBecause(clues) || clues.peerIsProxy || isOwnHost(host ?? '')) {
      return undefined;
    }
    if (!proxy) {
      return likely('This cluster sets no HTTPS_PROXY. HTTP_PROXY does not apply to https:// addresses.');
    }
    if (route?.via === 'proxy') {
      return unlikely(`This cluster's values send ${ host } through the proxy.`);
    }

    return route?.entry ? likely(`The NO_PROXY entry ${ route.entry } sends ${ host } direct.`) : POSSIBLE;
  }),
);

export const variablesNotReceived = cause(
  'The program did not get the proxy variables, so it went direct.',
  'See the status tab for the node or Job that lacks them. Fleet\'s Jobs and node drivers use the Rancher server\'s proxy, not the cluster\'s.',
  byCluster(({ proxy }, { host, route, peer, peerIsProxy }) => {
    if (!proxy || route?.via === 'direct' || peerIsProxy) {
      return undefined;
    }

    return route && peer ? likely(`This cluster's values send ${ host } through the proxy, but the program dialled it itself.`) : POSSIBLE;
  }),
);

export const clusterNetworkDown = cause(
  'The cluster\'s own network or DNS is not working. The proxy has no part in this.',
  'Look at the CNI, kube-proxy and CoreDNS pods, and at firewalls between the nodes.',
  (clues) => {
    const inside = insideBecause(clues);

    return inside && clues.peer && !clues.peerIsProxy ? likely(`${ clues.host } is ${ inside }, and was dialled direct.`) : undefined;
  },
);

export const localServiceDown = cause(
  'A service on the same machine is not up. Go programs never use a proxy for loopback.',
  'It is normal while RKE2 or K3s starts. If it lasts, look for an earlier error, such as an image that cannot be pulled.',
  ({ host, peerIsProxy, message }) => (host && isOwnHost(host) && !peerIsProxy && !message.includes('curl: (') ? likely(`${ host } is loopback.`) : undefined),
);

export const clusterDnsDown = cause(
  'The DNS server itself did not answer. In a pod that is CoreDNS.',
  'Look at the CoreDNS and CNI pods, or on a node at /etc/resolv.conf.',
  ({ message }) => (/(?:read|dial|write) udp/.test(message) ? likely('The query got no reply at all.') : undefined),
);

/** The messages of curl and of the agents' WebSocket are the same whether they dialled the proxy or the destination. */
export const proxyWasDialled = cause(
  'The address that failed is the proxy: it is misspelt, down, on another port, or behind a firewall.',
  `Confirm the address and port with the network team. ${ RUN_NODE_CHECK }`,
  ({ message, peer, peerIsProxy, cluster }) => {
    if (!cluster || !peer) {
      return message.includes('dial tcp') ? undefined : POSSIBLE;
    }

    return peerIsProxy ? likely(`The message names ${ peer.host }${ peer.port ? ` port ${ peer.port }` : '' }, which fits this cluster's proxy.`) : undefined;
  },
);

export const destinationDown = cause('The destination is down, or listens on another port.', 'Try it from another machine on the same network.');

export const faultyNoProxy = cause(
  'NO_PROXY lacks the cluster\'s own addresses, or is malformed, so internal traffic goes to the proxy.',
  'Correct NO_PROXY. It must cover the nodes, the pod and service ranges, .svc and the cluster domain.',
  byFinding('NO_PROXY', 'This cluster\'s NO_PROXY has no fault that we know.'),
);

export const registryOutOfReach = cause(
  'The node cannot pull images: the proxy refuses the registry, or an internal registry is missing from NO_PROXY.',
  `${ RUN_NODE_CHECK } containerd's own error is in /var/lib/rancher/rke2/agent/containerd/containerd.log (k3s in place of rke2 on K3s).`,
);

export const rancherOutOfReach = cause('The node cannot reach Rancher: the proxy refuses it, wants a password, or is out of reach itself.', RUN_NODE_CHECK);

export const imageRefused = cause(
  'The registry answered, and has no such image or will not serve it. The route works.',
  'Look at the image\'s name, the registry\'s credentials and its rate limit.',
  ({ message }) => (/: not found|manifest unknown|pull access denied|401 Unauthorized|toomanyrequests|429 Too Many/.test(message)
    ? likely('The message holds the registry\'s own answer.')
    : undefined),
);

export const serverRefused = cause('The server itself refused the request.', 'Look at the credentials for that server, and at its own access rules.');

export const serverUnavailable = cause(
  'The server is down or restarting, and its load balancer answered for it.',
  'Try it from a machine that needs no proxy. For Rancher, look at its pods and their ingress.',
  ({ message }) => (/Response status: 50[234]/.test(message) ? likely('The message has such a status.') : POSSIBLE),
);

import { isHostName, isOwnHost } from '../../../proxy/address/host';
import { hostOf, portOf, type Clues } from '../clues';
import type { Verdict } from '../types';
import { byCluster, byFinding, cause, likely, possible, POSSIBLE, RUN_NODE_CHECK, unlikely } from './cause';

/** For a message that does not itself show that a proxy was used. */
function unlessDirect({ host, route, message }: Clues): Verdict {
  return route?.via === 'direct' && !/proxy|tunnel/i.test(message) ? unlikely(`This cluster's values send ${ host } direct.`) : POSSIBLE;
}

export const malformedProxyUrl = cause(
  'The proxy URL is malformed, often by a special character in the user name or password.',
  'Write it as http://user:password@host:port, with the user name and password percent-encoded.',
  byFinding('HTTPS_PROXY', 'This cluster\'s HTTPS_PROXY has no fault that we know.'),
);

export const staleProxy = cause(
  'The node still uses an earlier proxy. Removing a variable from the cluster does not remove it from nodes.',
  'Run the node check as root: it compares the node\'s env files with the wanted values.',
  byCluster(({ proxy }, { peer }) => {
    const wanted = hostOf(proxy?.address);

    if (!proxy) {
      return likely('This cluster sets no HTTPS_PROXY, yet the message comes from a program that used a proxy.');
    }
    if (!wanted || !peer || isHostName(wanted) !== isHostName(peer.host) || peer.host === 'http') {
      return POSSIBLE;
    }
    if (wanted !== peer.host) {
      return likely(`The message names ${ peer.host }, but this cluster's proxy is ${ wanted }.`);
    }
    const port = portOf(proxy.address);

    return port && peer.port && port !== peer.port
      ? likely(`The message names port ${ peer.port }, but this cluster's proxy is on port ${ port }.`)
      : unlikely(`The message names this cluster's proxy, ${ wanted }.`);
  }),
);

export const proxyNameUnknown = cause(
  'The proxy\'s name is misspelt, or the DNS server does not know it. Pods ask the cluster\'s DNS and do not see the node\'s /etc/hosts.',
  'Correct the name, or give the proxy\'s IP address.',
);

export const proxyPortMissing = cause(
  'The proxy URL has no port, so Go tries 80 and curl 1080.',
  'Add the proxy\'s port to the URL.',
  byCluster(({ proxy }) => (proxy && !portOf(proxy.address) ? likely('This cluster\'s HTTPS_PROXY has no port.') : undefined)),
);

export const proxyOnLoopback = cause(
  'The proxy URL names loopback, which in a pod is the pod itself.',
  'Give an address that pods can reach, and have the proxy or relay listen on it.',
  ({ peer }) => (peer && isOwnHost(peer.host) ? likely(`The message names ${ peer.host }.`) : undefined),
);

export const proxyDown = cause('The proxy is down or on another port, or a firewall rejects the connection.', `Confirm the address and port with the network team. ${ RUN_NODE_CHECK }`);

export const proxyFirewalled = cause(
  'A firewall drops traffic from the node or its pods to the proxy, or the address is wrong.',
  `Ask for the nodes to be allowed to reach the proxy's port. ${ RUN_NODE_CHECK }`,
  unlessDirect,
);

export const credentialsMissing = cause(
  'The proxy wants a user name and password, and none were sent.',
  'Add them to HTTP_PROXY and HTTPS_PROXY, or have the nodes exempted from authentication.',
  byCluster(({ proxy }) => {
    if (!proxy) {
      return POSSIBLE;
    }

    return proxy.user ? unlikely('This cluster\'s HTTPS_PROXY holds credentials.') : likely('This cluster\'s HTTPS_PROXY holds no credentials.');
  }),
);

export const credentialsWrong = cause(
  'The password is wrong or expired, or the account is locked.',
  `Enter the current password. ${ RUN_NODE_CHECK }`,
  byCluster(({ proxy }) => (proxy?.user ? likely('This cluster\'s HTTPS_PROXY holds credentials.') : unlikely('This cluster sends no credentials.'))),
);

export const unsupportedScheme = cause(
  'The proxy accepts only NTLM or Kerberos. Rancher\'s agents send Basic credentials only.',
  'Ask for Basic authentication or an exemption for the nodes, or put a relay such as Cntlm in between.',
  ({ message, cluster }) => {
    if (/\b(?:NTLM|Negotiate)\b/.test(message)) {
      return likely('The message names such a scheme.');
    }

    return cluster?.proxy?.user.includes('\\') ? possible('The user name has the Windows form DOMAIN\\user.') : POSSIBLE;
  },
);

export const tlsToPlainProxy = cause(
  'The proxy URL starts with https://, but the proxy speaks plain HTTP.',
  'Start the URL with http://, in HTTPS_PROXY too. Traffic inside the tunnel stays encrypted.',
  byCluster(({ proxy }) => (/^\s*https:/i.test(proxy?.address ?? '')
    ? likely('This cluster\'s HTTPS_PROXY starts with https://.')
    : unlikely('This cluster\'s HTTPS_PROXY does not start with https://.'))),
);

export const proxyDenies = cause(
  'The proxy\'s rules do not allow this host or port. Squid allows CONNECT to port 443 only, by default.',
  'Send the allow-list to the network team.',
  (clues) => (clues.route?.via === 'proxy' ? possible(`This cluster's values send ${ clues.host } through the proxy.`) : unlessDirect(clues)),
);

export const proxyCannotReach = cause(
  'The proxy cannot resolve or reach the destination, or the destination is down.',
  'If the destination is internal, add it to NO_PROXY. Otherwise ask the network team what the proxy logged.',
  unlessDirect,
);

export const idleTimeout = cause(
  'The proxy or a load balancer closes connections that are idle or long-lived.',
  'Ask for an idle time-out of at least 30 minutes, and no limit on duration, for Rancher\'s host.',
);

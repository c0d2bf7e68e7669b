import { effectiveValue } from '../../../model/env';
import { splitCredentials } from '../../../proxy/url/credentials';
import { byCluster, cause, likely, possible, POSSIBLE, RUN_NODE_CHECK, unlikely } from './cause';

export const serverUrlPath = cause(
  'server-url ends in a slash or a path, so the agent asks for //v3/connect or the like.',
  'Correct the server-url setting, then redeploy the cluster agent, which keeps the old value until then.',
  ({ message, cluster }) => {
    const serverUrl = cluster?.input.serverUrl;

    if (serverUrl && /^[^/]*\/\/[^/]*\//.test(serverUrl)) {
      return likely('The server-url setting has a slash after the host.');
    }
    if (/[^:/]\/\/(?:v3|ping|assets)/.test(message)) {
      return likely(`The path in the message has a double slash${ serverUrl ? ', though the setting is now correct' : '' }.`);
    }

    return serverUrl ? unlikely('The server-url setting ends at the host.') : POSSIBLE;
  },
);

export const upgradeStripped = cause(
  'A proxy that inspects TLS, or a load balancer before Rancher, drops the WebSocket upgrade.',
  `Have Rancher's host exempted from inspection, and WebSockets allowed on the load balancer. ${ RUN_NODE_CHECK }`,
);

export const tokenRejected = cause(
  'Rancher refused the agent\'s token: the cluster was deleted, or its token replaced.',
  'Copy the registration command again.',
  ({ message }) => (/\b401\b/.test(message) ? likely('The message has status 401.') : undefined),
);

export const serverProxyRefusesSsh = cause(
  'The Rancher server reaches new machines through its own HTTP_PROXY, not the cluster\'s, and that proxy refuses CONNECT to port 22 (and 2376 for RKE1).',
  'Send the allow-list to the network team, or add the machines\' range to the Rancher server\'s NO_PROXY.',
  byCluster(({ serverEnv }) => {
    if (!serverEnv) {
      return possible('The Rancher server\'s own variables could not be read.');
    }
    const proxy = effectiveValue(serverEnv, 'HTTP_PROXY');

    if (!proxy) {
      return unlikely('The Rancher server has no HTTP_PROXY.');
    }

    return likely(`The Rancher server has an HTTP_PROXY${ splitCredentials(proxy).user ? ' with credentials, which the SSH tunnel does not send' : '' }.`);
  }),
);

export const machineUnreachable = cause(
  'The machine did not boot, got no address, or a firewall blocks the port.',
  'Look at the machine\'s console, and at its security group.',
);

export const serverLacksProxy = cause(
  'Fleet takes its proxy from the Rancher server\'s HTTP_PROXY, not from the cluster, and the server has none.',
  'Set `proxy` and `noProxy` in Rancher\'s Helm chart.',
  byCluster(({ serverEnv }) => {
    if (!serverEnv) {
      return possible('The Rancher server\'s own variables could not be read.');
    }

    return effectiveValue(serverEnv, 'HTTP_PROXY') ? unlikely('The Rancher server has an HTTP_PROXY.') : likely('The Rancher server has no HTTP_PROXY.');
  }),
);

export const spaceInNoProxy = cause(
  'NO_PROXY holds a space, at which Rancher\'s scripts cut it.',
  'Remove the spaces. If a node stored them, correct /etc/systemd/system/rancher-system-agent.env there too.',
  byCluster(({ input }) => (/\s/.test(effectiveValue(input.env, 'NO_PROXY'))
    ? likely('This cluster\'s NO_PROXY holds white space.')
    : possible('This cluster\'s NO_PROXY holds none now.'))),
);

export const listTooLong = cause(
  'NO_PROXY is longer than the 2,048 bytes that older systemd allows a line.',
  'Replace runs of addresses with ranges.',
  byCluster(({ input }) => {
    const { length } = effectiveValue(input.env, 'NO_PROXY');

    return (length > 2000 ? likely : unlikely)(`This cluster's NO_PROXY has ${ length } characters.`);
  }),
);

export const serverUrlEmpty = cause(
  'The server-url setting is empty or has no scheme, so the command names no server.',
  'Set server-url to https:// and Rancher\'s host, then copy the command again.',
  byCluster(({ input: { serverUrl } }) => {
    if (serverUrl === undefined) {
      return POSSIBLE;
    }

    return serverUrl.includes('://') ? unlikely('The setting holds a URL now: copy the command again.') : likely('The setting holds no URL.');
  }),
);

export const windowsCredentials = cause(
  'The Windows installer hands HTTPS_PROXY to netsh, which refuses a URL with credentials.',
  'Have the Windows nodes exempted from proxy authentication, and take the credentials out.',
  byCluster(({ proxy }) => (proxy?.user ? likely('This cluster\'s HTTPS_PROXY holds credentials.') : unlikely('This cluster\'s HTTPS_PROXY holds no credentials.'))),
);

export const windowsWithoutNoProxy = cause(
  'The Windows installer stops when a proxy is set without NO_PROXY.',
  'Set NO_PROXY, and run the new command.',
  byCluster(({ input }) => (effectiveValue(input.env, 'NO_PROXY') ? unlikely('This cluster sets NO_PROXY.') : likely('This cluster sets no NO_PROXY.'))),
);

export const readSystemAgentLog = cause(
  'The system agent has stopped, or failed for a reason that only its log gives.',
  'Run `journalctl -u rancher-system-agent` on the node, and paste its output into the error explainer.',
);

export const readClusterAgentLog = cause(
  'cattle-cluster-agent fails for a reason that only its log gives.',
  'On a control plane node run `kubectl -n cattle-system logs -l app=cattle-cluster-agent --tail=100`, and paste its output into the error explainer.',
);

export const rolloutUnderWay = cause('A change is still rolling out, node by node.', 'Wait a few minutes. If one node stays behind, run the node check there.');

export const roleMissing = cause('The registration command has not been run with each of the three roles.', 'Register nodes until etcd, control plane and worker are all there.');

export const nodesCannotMeet = cause(
  'The node or the server is down, or a firewall between them blocks port 6443, or 9345 on RKE2.',
  'Read `journalctl -u rke2-agent` (or k3s-agent) on the node, and look at the firewalls between the nodes.',
);

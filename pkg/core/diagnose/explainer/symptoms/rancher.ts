import * as certificates from '../causes/certificates';
import { idleTimeout } from '../causes/proxy';
import * as rancher from '../causes/rancher';
import { faultyNoProxy, imageRefused, rancherOutOfReach, registryOutOfReach, serverUnavailable } from '../causes/routing';
import * as versions from '../causes/versions';
import type { Symptom } from '../types';

export const RANCHER_FAULTS: Symptom[] = [
  {
    id: 'server-url-path',
    pattern: /[^:/]\/\/(?:v3\/connect|v3\/settings\/cacerts|ping\b|assets\/)/,
    summary: 'The agent asks Rancher for a path with a double slash.',
    causes: [rancher.serverUrlPath],
  },
  {
    id: 'websocket-handshake',
    pattern: /websocket: bad handshake|not using the websocket protocol|Failed to connect to proxy\. Response status/,
    summary: 'The agent reached a server, which did not open the WebSocket. In the agent\'s log, "proxy" means Rancher\'s tunnel.',
    causes: [rancher.serverUrlPath, rancher.tokenRejected, rancher.upgradeStripped, serverUnavailable],
  },
  {
    id: 'websocket-dropped',
    pattern: /websocket: close 1006|Remotedialer proxy error[^"]{0,40}\\?" error=\\?"(?:(?:read|write) tcp |unexpected EOF)/,
    summary: 'The agent\'s tunnel to Rancher was cut. Once is normal when Rancher restarts.',
    causes: [idleTimeout],
  },
  {
    id: 'ca-checksum',
    pattern: /does not match given --ca-checksum|does not look like an x509 certificate|there is no CA certificate configured at/,
    summary: 'What the node downloaded as Rancher\'s CA is not what the command expects.',
    causes: [certificates.caChanged, certificates.proxyAnswered],
  },
  {
    id: 'strict-without-ca',
    pattern: /strict CA verification with no CA checksum|Strict CA verification is enabled but|empty while strict verify was enabled/,
    summary: 'The agent must verify Rancher against its CA, and was given none.',
    causes: [certificates.strictWithoutCa],
  },
  {
    id: 'git-unreachable',
    pattern: /(?:info\/refs\?service=git-upload-pack\S{0,3} |unable to access '\S{1,300} )(?:dial tcp.{0,160}(?:timeout|timed out|no such host|unreachable|misbehaving)|context deadline|Could not resolve host|Failed to connect)/,
    summary: 'Git could not reach its host, and seems to have gone direct.',
    causes: [versions.fleetJobsLackProxy, rancher.serverLacksProxy],
  },
  {
    id: 'node-tunnel',
    pattern: /proxy error from (?:127\.0\.0\.1|\[::1\]):\d{1,5} while dialing|failed to (?:get CA certs|retrieve configuration from server).{0,80}(?:127\.0\.0\.1|\[::1\]):6444/,
    summary: 'The link between a node and the cluster\'s servers is down. The local address, and any "proxy" here, are RKE2\'s or K3s\'s own.',
    causes: [faultyNoProxy, rancher.nodesCannotMeet],
  },
  {
    id: 'no-proxy-whitespace',
    pattern: /Malformed NO_PROXY environment variable|export: .{0,200}(?:bad variable name|not a valid identifier)/,
    summary: 'A variable\'s value was refused, or cut in two.',
    causes: [rancher.spaceInNoProxy],
  },
  {
    id: 'unit-line-too-long',
    pattern: /\.(?:service|conf):\d{1,5}\]?:? Missing '='/,
    summary: 'systemd could not read a line of a unit file.',
    causes: [rancher.listTooLong],
  },
  {
    id: 'server-url-empty',
    pattern: /CATTLE_SERVER was not set|--server is a required option|Unknown argument passed in \(cattle\.io\/os/,
    summary: 'The registration command is incomplete.',
    causes: [rancher.serverUrlEmpty],
  },
  {
    id: 'windows-installer',
    pattern: /netsh.{0,200}(?:[Ii]nvalid|incorrect)|proxy server.{0,80}(?:is invalid|not valid)|call a method on a null-valued expression/,
    summary: 'The Windows installer stopped while setting the proxy.',
    causes: [rancher.windowsCredentials, rancher.windowsWithoutNoProxy],
  },
];

/** These say where things are stuck, not why, and several can share a line. */
export const RANCHER_STATES: Symptom[] = [
  {
    id: 'installer-retrying',
    pattern: /received while (?:downloading|testing)|to verify CA necessity|testing necessity of CA|Rancher connection information in|Error connecting to Rancher|\/ping is not accessible/,
    summary: 'The installer or the agent cannot reach Rancher, and keeps trying.',
    causes: [rancherOutOfReach, certificates.tlsInspection],
  },
  {
    id: 'system-agent-exited',
    pattern: /rancher-system-agent.{0,120}(?:status=[12]\/|Failed with result)|status=2\/INVALIDARGUMENT/,
    summary: 'A service, such as the system agent, exits as it starts.',
    causes: [versions.systemAgentProxiedTls, rancher.readSystemAgentLog, certificates.tlsInspection],
  },
  {
    id: 'agent-not-checked-in',
    pattern: /[Ww]aiting for agent to check in/,
    summary: 'The installer reached Rancher, but the system agent has not finished its first plan.',
    causes: [versions.systemAgentProxiedTls, rancher.serverUrlPath, rancher.readSystemAgentLog, registryOutOfReach, rancherOutOfReach],
  },
  {
    id: 'no-node-registered',
    pattern: /[Ww]aiting for at least one control plane/,
    summary: 'Rancher has not yet heard from a node of each role.',
    causes: [rancher.roleMissing, rancherOutOfReach],
  },
  {
    id: 'plan-pending',
    pattern: /[Ww]aiting for plan to be applied/,
    summary: 'The node has not applied its new plan.',
    causes: [rancher.rolloutUnderWay, rancherOutOfReach],
  },
  {
    id: 'plan-failed',
    pattern: /[Ff]ailure while applying plan|[Ee]rror applying plan/,
    summary: 'The node\'s plan failed.',
    causes: [registryOutOfReach, rancher.readSystemAgentLog],
  },
  {
    id: 'probes-failing',
    pattern: /[Ww]aiting for probes/,
    summary: 'Kubernetes components on the node are not healthy yet.',
    causes: [registryOutOfReach, faultyNoProxy],
  },
  {
    id: 'cluster-agent-not-connected',
    pattern: /[Ww]aiting for cluster agent to connect|[Cc]luster agent (?:is not connected|disconnected)|[Ww]aiting for API to be available|failed to find Session for client/,
    summary: 'cattle-cluster-agent has no tunnel to Rancher.',
    causes: [versions.k3sAgentCrash, rancher.serverUrlPath, faultyNoProxy, rancher.readClusterAgentLog, rancher.upgradeStripped],
  },
  {
    id: 'cluster-agent-crash-loop',
    pattern: /(?:cluster-register|cattle-cluster-agent).{0,200}CrashLoopBackOff|(?:CrashLoopBackOff|restarting failed container).{0,200}(?:cluster-register|cattle-cluster-agent)/,
    summary: 'cattle-cluster-agent keeps exiting.',
    causes: [versions.k3sAgentCrash, faultyNoProxy, rancher.readClusterAgentLog, rancherOutOfReach],
  },
  {
    id: 'waiting-for-ssh',
    pattern: /[Ww]aiting for SSH|:2376.{0,120}(?:Forbidden|timeout)/,
    summary: 'The Rancher server cannot reach the new machine.',
    causes: [versions.sshIgnoresProxy, rancher.serverProxyRefusesSsh, rancher.machineUnreachable],
  },
  {
    id: 'image-pull',
    pattern: /ImagePullBackOff|ErrImagePull|[Ff]ailed to pull (?:and unpack )?image|Back-off pulling image|failed to get (?:sandbox )?image/,
    summary: 'An image could not be pulled.',
    causes: [versions.cleanupIgnoresRegistry, imageRefused, registryOutOfReach],
  },
];

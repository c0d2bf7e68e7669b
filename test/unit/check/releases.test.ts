import { coversGroup, flagsOn, leavesAlone, LIST, PROXY, type FaultRow } from './rule-table';

const rancher = (rancherVersion: string, facts = {}) => ({ rancherVersion, ...facts });
const WINDOWS = { os: 'windows' };
const DRIVER = { nodeDriver: 'amazonec2' };

// The bounds are those of each row's source.
const FAULTS: FaultRow[] = [
  ['release-k3s-agent-crash', 'warning', { kubernetesVersion: 'v1.24.4+k3s1' }],
  ['release-k3s-agent-crash', 'warning', { kubernetesVersion: '1.24.4-k3s1' }],
  ['release-k3s-containerd-precedence', 'warning', { kubernetesVersion: 'v1.24.1+k3s1', env: { CONTAINERD_HTTPS_PROXY: PROXY } }],
  ['release-agent-websocket', 'warning', rancher('v2.3.5')],
  ['release-node-driver-ssh', 'warning', rancher('v2.6.3')],
  ['release-system-agent-tls', 'warning', rancher('2.6.7')],
  ['release-system-agent-tls', 'warning', rancher('v2.6.8')],
  ['release-windows-variables', 'warning', rancher('v2.7.12', WINDOWS)],
  ['release-windows-variables', 'warning', rancher('v2.8.3', WINDOWS)],
  ['release-fleet-jobs', 'warning', rancher('v2.8.0-rc1')],
  ['release-fleet-jobs', 'warning', rancher('v2.8.2')],
  ...['v2.11.16', 'v2.12.12', 'v2.13.6', 'v2.14.0', 'v2.14.2'].map((version): FaultRow => ['release-node-driver-installer', 'warning', rancher(version, DRIVER)]),
];

flagsOn('version', FAULTS);
coversGroup('Releases known to fail', FAULTS);

leavesAlone([
  ...['v1.24.4+rke2r1', 'v1.24.6+k3s1', 'v1.24.40+k3s1', 'v1.24.1+k3s1'].map((kubernetesVersion) => ({ kubernetesVersion })),
  ...['v2.6.6', 'v2.6.9', 'v2.7.12', 'v2.8.3', 'v2.8.10', 'v2.10.0', 'v2.8-head'].map((version) => rancher(version)),
  ...['v2.13.7', 'v2.14.3', 'v2.15.0'].map((version) => rancher(version, DRIVER)),
  rancher('v2.13.6', { ...DRIVER, env: { NO_PROXY: `${ LIST },rancher.example.com` } }),
  rancher('v2.7.13', WINDOWS),
  rancher('v2.8.4', WINDOWS),
  rancher('v2.6.8', { kubernetesVersion: 'v1.24.4+k3s1', env: { HTTP_PROXY: '', HTTPS_PROXY: '' } }),
]);

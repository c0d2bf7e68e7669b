import { UNEXPORTED_VARIABLES } from '../../cluster/rancher-release';

export interface KnownRelease {
  code: string;
  product: 'Rancher' | 'K3s';
  /** A semver range. */
  versions: string;
  /** One release in the range, for the reference. */
  example: string;
  /** Limits the row to some clusters. */
  only?: 'windows' | 'containerd-variables' | 'node-driver';
  /** Follows the product's name and version. */
  problem: string;
  remedy: string;
  source: string;
}

/** Releases that fail behind a proxy even when every value is right. */
export const KNOWN_RELEASES: KnownRelease[] = [
  {
    code: 'release-k3s-agent-crash',
    product: 'K3s',
    versions: '1.24.4',
    example: 'v1.24.4+k3s1',
    problem: 'is reported to leave cattle-cluster-agent crash-looping behind a proxy, so the cluster never becomes active',
    remedy: 'Use v1.24.6+k3s1 or later',
    source: 'https://github.com/rancher/rancher/issues/39284',
  },
  {
    code: 'release-k3s-containerd-precedence',
    product: 'K3s',
    versions: '>=1.24.0 <1.24.2',
    example: 'v1.24.1+k3s1',
    only: 'containerd-variables',
    problem: 'does not let CONTAINERD_ variables win over the plain ones, so image pulls may use the wrong proxy',
    remedy: 'Use v1.24.2+k3s1 or later',
    source: 'https://github.com/k3s-io/k3s/pull/5642',
  },
  {
    code: 'release-agent-websocket',
    product: 'Rancher',
    versions: '>=2.0.0 <2.3.6',
    example: 'v2.2.8',
    problem: 'opens the agent\'s tunnel without the proxy, so /ping passes and the cluster still cannot connect',
    remedy: 'Upgrade to v2.3.6 or later',
    source: 'https://github.com/rancher/rancher/issues/22750',
  },
  {
    code: 'release-node-driver-ssh',
    product: 'Rancher',
    versions: '>=2.0.0 <2.6.4',
    example: 'v2.5.6',
    problem: 'connects to node-driver machines over SSH without the proxy, so they can stay at "Waiting for SSH"',
    remedy: 'If you use a node driver, upgrade to v2.6.5 or later',
    source: 'https://github.com/rancher/rancher/issues/28411',
  },
  {
    code: 'release-system-agent-tls',
    product: 'Rancher',
    versions: '>=2.6.7-0 <=2.6.9-rc1',
    example: 'v2.6.8',
    problem: 'ships a system agent that fails its connection check behind a proxy and exits with status 2, so nodes never check in',
    remedy: 'Upgrade to v2.6.9 or later',
    source: 'https://github.com/rancher/rancher/issues/39066',
  },
  {
    code: 'release-windows-variables',
    product: 'Rancher',
    versions: '>=2.6.0 <2.7.13-0 || >=2.8.0-0 <2.8.4-0',
    example: 'v2.7.6',
    only: 'windows',
    problem: 'does not pass every proxy variable to the rke2 service on Windows nodes',
    remedy: 'Upgrade to v2.7.13, or to v2.8.4 or later',
    source: 'https://github.com/rancher/rancher/issues/43932',
  },
  {
    code: 'release-fleet-jobs',
    product: 'Rancher',
    versions: '>=2.8.0-0 <2.8.3-0',
    example: 'v2.8.0',
    problem: 'ships a Fleet that creates git Jobs without the proxy variables, so GitRepos time out',
    remedy: 'Upgrade to v2.8.3 or later',
    source: 'https://github.com/rancher/fleet/issues/2000',
  },
  {
    code: 'release-node-driver-installer',
    product: 'Rancher',
    versions: UNEXPORTED_VARIABLES,
    example: 'v2.13.3',
    only: 'node-driver',
    problem: 'installs node-driver machines without the proxy, so they never check in unless they can reach Rancher directly',
    remedy: 'Upgrade to v2.13.7, or to v2.14.3 or later. If the machines can reach Rancher directly, add its host to NO_PROXY',
    source: 'https://github.com/rancher/rancher/issues/54996',
  },
];

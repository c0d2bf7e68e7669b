import type { ClusterContext } from '../../model/cluster-context';
import { destinationsOf } from '../../cluster/destinations';
import { distributionOf } from '../../model/distribution';
import { hostInUrl } from '../../proxy/address/host';
import { cloudApiRules } from './cloud-rules';
import { httpsRule, proxyRules, routeWith, unnamedRule } from './rules';
import type { AllowRule } from './types';

/** These hand the install script to the machine as user-data, so RKE2 and K3s machines are made without SSH. */
const USER_DATA_DRIVERS = ['amazonec2', 'azure', 'digitalocean', 'exoscale', 'google', 'harvester', 'openstack', 'vmwarevsphere'];

function machineRules({ input, nodeDriver = '', serverEnv }: ClusterContext, addresses: string[]): AllowRule[] {
  const mayBeRke1 = !distributionOf(input);
  const skipsSsh = !mayBeRke1 && USER_DATA_DRIVERS.includes(nodeDriver);
  const rule = (scheme: string, port: string, protocol: string, reason: string): AllowRule => {
    const routes = new Set(addresses.map((address) => routeWith(serverEnv, `${ scheme }://${ hostInUrl(address.replace(/\/.*/, '')) }:${ port }`)));
    const [route = routeWith(serverEnv, `${ scheme }://machine.invalid`) === 'direct' ? 'direct' : 'unknown'] = routes;
    const isDirect = routes.size <= 1 && route === 'direct';

    return {
      destination: 'The cluster\'s machines',
      hosts: addresses,
      port,
      protocol: isDirect ? protocol : `${ protocol } over CONNECT`,
      route: routes.size > 1 ? 'both' : route,
      reason,
      unknown: 'New machines get addresses that we cannot know.',
    };
  };
  const need = skipsSsh ? 'Only for the dashboard\'s SSH shell: this driver sets machines up through user-data.' : 'Setting up new machines, unless the driver takes user-data.';

  return [
    // The SSH tunnel asks which proxy an http:// address would take.
    rule('http', '22', 'SSH', `${ need } It uses the server's HTTP_PROXY, and cannot send a password.${ mayBeRke1 ? '' : ' Port 2376 is for RKE1 only.' }`),
    ...(mayBeRke1 ? [rule('https', '2376', 'Docker TLS', 'RKE1 only: the Docker daemon of new machines.')] : []),
  ];
}

export function serverRules(context: ClusterContext, nodeAddresses: string[]): AllowRule[] {
  const { input, kind, nodeDriver, serverEnv } = context;
  const driverRules = (): AllowRule[] => [
    ...cloudApiRules(nodeDriver ?? input.cloudProvider ?? '', destinationsOf(input).vcenter, serverEnv, 'The node driver: creating and deleting machines.'),
    ...machineRules(context, nodeAddresses),
  ];

  return [
    ...proxyRules(serverEnv ?? []),
    httpsRule('git.rancher.io', serverEnv, { reason: 'Rancher\'s chart repositories.' }),
    httpsRule('releases.rancher.com', serverEnv, { reason: 'The list of Kubernetes versions.' }),
    unnamedRule('Your Git and Helm hosts', serverEnv, { reason: 'Fleet, and your own chart repositories.', unknown: 'Not known to Rancher: add them yourself.' }),
    ...(kind === 'node-driver' || nodeDriver ? driverRules() : []),
  ];
}

import { addCluster } from '~/sandbox/clusters/add-cluster';
import { addLocalCluster } from '~/sandbox/demo/local-cluster';
import { Rancher } from '~/sandbox/rancher/rancher';

const everything = (store) => [...store.kinds.keys()].flatMap((type) => store.list(type));

/** The sandbox's controllers, without its server. */
export function simulatedRancher(options = {}) {
  const rancher = new Rancher(options);

  addLocalCluster(rancher);

  return rancher;
}

export const simulatedCluster = (options, rancher = simulatedRancher()) => addCluster(rancher, { name: 'shop', ...options });

/** All that an administrator can read of a simulated cluster. */
export function inputOf(cluster) {
  return { cluster: cluster.provisioning(), managementCluster: cluster.management(), downstream: everything(cluster.store), local: everything(cluster.rancher.local), now: Date.now() };
}

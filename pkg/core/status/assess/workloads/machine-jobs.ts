import { isProvisioned } from '../../../cluster/cluster-identity';
import { findObject } from '../inventory';
import { asText, at, items } from '../../../model/narrow';
import { LABELS, type SlimObject } from '../objects';
import type { Scene } from '../scene';

/** These Jobs name their Machine but not their cluster, and one cluster's name may begin with another's. */
export function isOwnMachineJob({ metadata: { name, namespace, labels } }: SlimObject, { cluster, local }: Scene): boolean {
  const isMachineJob = name.endsWith('-machine-provision') || labels[LABELS.infraMachine] !== undefined;

  if (!isMachineJob || !isProvisioned(cluster) || (namespace && cluster.namespace && namespace !== cluster.namespace)) {
    return false;
  }

  const machineName = labels[LABELS.capiMachine] || labels[LABELS.infraMachine] || name.replace(/-machine-provision$/, '');
  const machine = findObject(local, 'Machine', machineName, namespace);
  const owner = labels[LABELS.capiCluster] || labels[LABELS.rkeCluster] || machine?.metadata.labels[LABELS.capiCluster] || machine?.spec.clusterName;

  if (owner) {
    return owner === cluster.name;
  }

  // Without its Machine: CLUSTER-POOL, then the suffixes of the MachineSet and the Machine.
  return items(at(cluster.provisioning, 'spec', 'rkeConfig', 'machinePools'))
    .map((pool) => `${ cluster.name }-${ asText(at(pool, 'name')) }-`)
    .some((prefix) => machineName.startsWith(prefix) && /^[a-z0-9]+(?:-[a-z0-9]+)?$/.test(machineName.slice(prefix.length)));
}

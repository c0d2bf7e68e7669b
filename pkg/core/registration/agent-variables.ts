import type { ClusterContext } from '../model/cluster-context';
import { envEntries } from '../model/env';
import type { EnvVar } from '../model/types';

/** What Rancher hands to a node: the cluster's own variables, then one that it adds unseen. */
export function agentVariables({ input, agentDataDirectory }: ClusterContext): EnvVar[] {
  const hidden = agentDataDirectory ? [{ name: 'CATTLE_AGENT_VAR_DIR', value: agentDataDirectory }] : [];

  return [...envEntries(input.env), ...hidden].filter(({ value }) => value);
}

import type { ClusterContext } from '../model/cluster-context';
import type { EnvVar } from '../model/types';
import type { NodeSummary } from './node-summary';

/** Adds the cluster's real nodes to what its object says. */
export function withKnownFacts(context: ClusterContext, nodes?: Pick<NodeSummary, 'addresses' | 'hasWindows'>): ClusterContext {
  const { input } = context;

  return { ...context, input: { ...input, nodeAddresses: [...input.nodeAddresses ?? [], ...nodes?.addresses ?? []], os: nodes?.hasWindows ? 'windows' : input.os } };
}

/** The local cluster has no agent, so the values to check and route by are the Rancher server's own. */
export function withServerEnv(context: ClusterContext, serverEnv?: EnvVar[]): ClusterContext {
  return { ...context, serverEnv, input: context.kind === 'local' ? { ...context.input, env: serverEnv ?? [], consumer: 'server' } : context.input };
}

import type { ClusterContext } from '../model/cluster-context';
import type { EnvVar } from '../model/types';
import { isAddressOrRange } from '../proxy/address/address';
import type { NodeSummary } from './node-summary';

/** What only the user knows. It is used for checking and is not saved. */
export interface StatedFacts {
  nodeRange: string;
  /** Rancher does not record these for most imported clusters. */
  clusterCidr: string;
  serviceCidr: string;
  windowsNodes: boolean;
}

const pieces = (text: string): string[] => text.split(/[\s,;]+/).filter(Boolean);

/** The pieces of a typed list that are no address or range, and so are left out of the checks. */
export function unreadableRanges(text: string): string[] {
  return pieces(text).filter((piece) => !isAddressOrRange(piece));
}

const ranges = (text: string = ''): string[] => pieces(text).filter(isAddressOrRange);

export function withKnownFacts(context: ClusterContext, nodes?: Pick<NodeSummary, 'addresses' | 'hasWindows'>, stated?: StatedFacts): ClusterContext {
  const { input } = context;

  return {
    ...context,
    input: {
      ...input,
      nodeAddresses: [...input.nodeAddresses ?? [], ...ranges(stated?.nodeRange), ...nodes?.addresses ?? []],
      clusterCidr: ranges(stated?.clusterCidr).join(',') || input.clusterCidr,
      serviceCidr: ranges(stated?.serviceCidr).join(',') || input.serviceCidr,
      os: nodes?.hasWindows || stated?.windowsNodes ? 'windows' : input.os,
    },
  };
}

/** The local cluster has no agent, so the values to check and route by are the Rancher server's own. */
export function withServerEnv(context: ClusterContext, serverEnv?: EnvVar[]): ClusterContext {
  return { ...context, serverEnv, input: context.kind === 'local' ? { ...context.input, env: serverEnv ?? [] } : context.input };
}

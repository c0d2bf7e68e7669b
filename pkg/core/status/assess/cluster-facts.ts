import { summarizeNodes } from '../../cluster/node-summary';
import type { EnvVar } from '../../model/types';
import { identifyCluster } from '../../cluster/cluster-identity';
import { runSteps } from '../../model/collections';
import { allOf, takeInventories } from './inventory';
import { unpackLists } from './lists';
import { fields } from '../../model/narrow';
import { settingsOf, type Settings } from './settings';
import type { PropagationInput } from './types';
import { serverEnvOf } from './workloads/rancher-server';

/** A fact that could not be read is absent. */
export interface ClusterFacts extends Settings {
  nodeAddresses?: string[];
  hasWindowsNodes?: boolean;
  /** The Rancher server's own proxy variables, with their passwords. */
  serverEnv?: EnvVar[];
}

function relevant(objects: unknown): object[] {
  return unpackLists(objects).map(fields).filter(({ kind }) => kind === 'Node' || kind === 'Deployment' || kind === 'Setting');
}

/** The Rancher server's variables, from Deployments of the local cluster. */
export function serverEnvFrom(local: object[]): EnvVar[] | undefined {
  return clusterFacts({ cluster: {}, local }).serverEnv;
}

/** What other views and checks can use from the objects of an assessment. Unlike an assessment, it holds passwords. */
export function clusterFacts(input: PropagationInput): ClusterFacts {
  const objects = { ...input, downstream: relevant(input.downstream), local: relevant(input.local) };
  const { downstream, local } = runSteps(takeInventories(objects, identifyCluster(input.cluster, input.managementCluster)));
  const nodes = allOf(downstream, 'Node');
  const summary = nodes.length ? summarizeNodes(nodes) : undefined;

  return {
    ...settingsOf(input, local),
    nodeAddresses: summary?.addresses,
    hasWindowsNodes: summary?.hasWindows,
    serverEnv: serverEnvOf(local),
  };
}

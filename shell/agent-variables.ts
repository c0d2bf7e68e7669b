import type { ClusterModel } from './cluster';

/**
 * The stock editor ignores a new list that deep-equals the last one it emitted, keeps its old rows and later writes
 * them back. An own key set to undefined, or no list at all, never compares equal, and JSON and YAML drop it.
 */
export function writeAgentVariables(cluster: ClusterModel, variables: { name: string; value: string }[]): void {
  cluster.spec.agentEnvVars = variables.length ? variables.map((variable) => ({ valueFrom: undefined, ...variable })) : undefined;
}

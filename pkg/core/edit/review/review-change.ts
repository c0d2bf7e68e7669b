import { distributionOf } from '../../model/distribution';
import { envEntries, isProxyVariable, usesProxy } from '../../model/env';
import type { ProxyInput } from '../../model/types';
import { splitCredentials } from '../../proxy/url/credentials';
import { counted } from '../../text/wording';
import { managingTool, type ObjectMetadata } from './managing-tool';
import { removalCommand, type Distribution } from './removal-command';
import { routeChanges, type RouteChange } from './route-changes';
import { variableChanges, type VariableChange } from './variable-changes';

export interface NodeCounts {
  servers: number;
  agents: number;
}

export interface ChangeRequest {
  before: ProxyInput;
  after: ProxyInput;
  /** The object that holds the variables. */
  cluster: { metadata?: ObjectMetadata; spec?: { rkeConfig?: { dataDirectories?: { k8sDistro?: string } } } };
  /** Absent when the nodes cannot be read. */
  nodes?: NodeCounts;
}

export interface ChangeWarning {
  code: 'keep-old-proxy' | 'old-password-remains' | 'removal-stays-on-nodes' | 'windows-keeps-values' | 'managed-elsewhere';
  message: string;
  command?: string;
}

export interface ChangeReview {
  variables: VariableChange[];
  routes: RouteChange[];
  /** What Rancher will do, the most disruptive first. */
  effects: string[];
  warnings: ChangeWarning[];
}

const SERVICES: Record<Distribution, { server: string; agent: string }> = {
  rke2: { server: 'rke2-server', agent: 'rke2-agent' },
  k3s: { server: 'k3s', agent: 'k3s-agent' },
};

const AGENTS_ROLL = 'cattle-cluster-agent and fleet-agent are redeployed, so the cluster may briefly disconnect from Rancher.';

function nodeEffects(distribution: Distribution, nodes?: NodeCounts): string[] {
  const { server, agent } = SERVICES[distribution];
  const restarts = nodes
    ? [nodes.servers && `${ server } restarts on ${ counted(nodes.servers, 'node') }`, nodes.agents && `${ agent } restarts on ${ counted(nodes.agents, 'node') }`]
    : [`${ server } or ${ agent } restarts on every node`];

  if (!restarts.some(Boolean)) {
    return [];
  }

  return [
    `${ restarts.filter(Boolean).join(' and ') }, as the upgrade strategy allows. Nodes are not drained.`,
    'rancher-system-agent restarts on every Linux node, 10 at a time.',
  ];
}

/** Names that no spelling sets any more. */
function removedNames(variables: VariableChange[], after: ProxyInput): string[] {
  const stillSet = new Set(envEntries(after.env).filter(({ value }) => value).map(({ name }) => name.toUpperCase()));

  return [...new Set(variables.map(({ name }) => name.toUpperCase()))].filter((name) => !stillSet.has(name));
}

/** Variables that keep a password which this change replaces in another. */
function namesWithOldPassword(variables: VariableChange[], before: ProxyInput, after: ProxyInput): string[] {
  const rotated = new Set(variables.filter(({ passwordChanged }) => passwordChanged).map(({ name }) => name));
  const oldPasswords = envEntries(before.env).filter(({ name }) => rotated.has(name)).map(({ value }) => splitCredentials(value).password).filter(Boolean);

  return envEntries(after.env)
    .filter(({ name, value }) => isProxyVariable(name) && oldPasswords.includes(splitCredentials(value).password))
    .map(({ name }) => name);
}

function warningsFor({ before, after, cluster }: ChangeRequest, variables: VariableChange[], distribution?: Distribution): ChangeWarning[] {
  const removed = removedNames(variables, after);
  const stale = namesWithOldPassword(variables, before, after);
  const tool = managingTool(cluster.metadata);
  const warnings: ChangeWarning[] = [];

  if (usesProxy(before.env)) {
    const until = distribution ? 'the last node has switched' : 'the agents have been redeployed';

    warnings.push({ code: 'keep-old-proxy', message: `Keep the old proxy and its password working until ${ until }: the new values arrive over the old connection.` });
  }
  if (stale.length) {
    warnings.push({ code: 'old-password-remains', message: `The old password is still in ${ stale.join(', ') }. Change it there too before you retire it.` });
  }
  if (distribution && removed.length) {
    warnings.push({
      code: 'removal-stays-on-nodes',
      message: `Removing ${ removed.join(', ') } here does not remove it from existing nodes. When the rollout has finished, run this on each Linux node, one at a time:`,
      command: removalCommand(removed, distribution, cluster.spec?.rkeConfig?.dataDirectories?.k8sDistro || undefined),
    });
  }
  if (distribution && after.os === 'windows') {
    warnings.push({ code: 'windows-keeps-values', message: 'On Windows nodes, rancher-wins keeps the values that it was registered with. Change its service environment on each host.' });
  }
  if (tool) {
    warnings.push({ code: 'managed-elsewhere', message: `This cluster is managed with ${ tool }, which may revert the edit. Make the same change at its source.` });
  }

  return warnings;
}

/** What saving will change and set off; nothing when no proxy variable changes. */
export function reviewChange(request: ChangeRequest): ChangeReview | undefined {
  const { before, after, cluster, nodes } = request;
  const variables = variableChanges(before.env, after.env);

  if (!variables.length) {
    return undefined;
  }
  // Rancher delivers to the nodes only of the clusters that it provisioned.
  const distribution = cluster.spec?.rkeConfig ? distributionOf(after) ?? 'rke2' : undefined;

  return {
    variables,
    routes: routeChanges(before.env, after),
    effects: distribution ? [...nodeEffects(distribution, nodes), AGENTS_ROLL] : [AGENTS_ROLL, 'The nodes\' own services are not changed.'],
    warnings: warningsFor(request, variables, distribution),
  };
}

import { conditionOf, type SlimObject } from '../objects';
import type { Scene } from '../scene';
import type { Health } from '../types';
import { resolveEnv } from '../values/resolve-env';
import { mainContainer } from './rancher-server';

export function asWarnings(health: Health[]): Health[] {
  return health.length ? health.map((fault) => ({ ...fault, severity: 'warning' })) : health;
}

export function availability(controller: SlimObject): Health[] {
  const isScaledDown = controller.spec.replicas === 0;

  if (!isScaledDown && conditionOf(controller, 'Available')?.status !== 'False') {
    return [];
  }

  return [{ code: 'not-running', severity: 'error', label: 'Not running', message: isScaledDown ? 'It is scaled to zero.' : 'Too few of its pods are available.', causes: [] }];
}

export function jobFailure(job: SlimObject, scene: Scene): Health {
  const message = conditionOf(job, 'Failed')?.message;

  return { code: 'job-failed', severity: 'warning', label: 'Failed', message: message ? `The Job failed: ${ scene.mask(message) }` : 'The Job failed.', causes: [] };
}

/** The cluster agent's CATTLE_SERVER against the `server-url` setting. */
export function serverAddress(agent: SlimObject, { serverUrl, mask }: Scene): Health[] {
  const address = resolveEnv(mainContainer(agent, 'cluster-register')?.env ?? []).get('CATTLE_SERVER');
  const isStale = Boolean(serverUrl) && address !== serverUrl;

  if (!address || (!isStale && !address.endsWith('/'))) {
    return [];
  }

  const redeploy = 'redeploy the agent: annotate the management cluster with io.cattle.agent.force.deploy=true.';
  const facts = [
    `The agent's CATTLE_SERVER is ${ mask(address) }${ isStale ? `, but server-url is ${ mask(serverUrl ?? '') }` : '' }.`,
    address.endsWith('/') && 'Its final slash makes the agent call //v3/connect, which a front end such as nginx does not pass on as meant.',
  ];
  const cause = isStale
    ? { cause: 'Changing server-url does not redeploy agents.', nextStep: `If the setting is right, ${ redeploy }` }
    : { cause: 'The server-url setting ends in a slash, or did when the agent was deployed.', nextStep: `Remove the slash from the setting, then ${ redeploy }` };

  return [{ code: 'server-url', severity: 'error', label: 'Wrong server URL', message: facts.filter(Boolean).join(' '), causes: [cause] }];
}

import { allOf, findObject, type Inventory } from '../inventory';
import { LABELS, type SlimContainer, type SlimObject } from '../objects';

/** The Deployment is named after the Helm release, which need not be `rancher`. */
export function isRancherServer({ metadata, spec }: SlimObject): boolean {
  return metadata.name === 'rancher' || metadata.labels[LABELS.app] === 'rancher' || Boolean(spec.template?.spec.containers.some(({ name }) => name === 'rancher'));
}

export function mainContainer(workload: SlimObject | undefined, name: string): SlimContainer | undefined {
  const containers = workload?.spec.template?.spec.containers;

  return containers?.find((container) => container.name === name) ?? containers?.[0];
}

export function rancherContainer(local: Inventory): SlimContainer | undefined {
  const deployments = allOf(local, 'Deployment').filter(({ metadata }) => (metadata.namespace ?? 'cattle-system') === 'cattle-system');

  return mainContainer(findObject(local, 'Deployment', 'rancher', 'cattle-system') ?? deployments.find(isRancherServer), 'rancher');
}

export function gitjobContainer(local: Inventory): SlimContainer | undefined {
  return mainContainer(findObject(local, 'Deployment', 'gitjob', 'cattle-fleet-system'), 'gitjob');
}

/** Rancher's webhook shows that the namespace's Deployments were read, so the server's own is absent and not merely unseen. */
export function runsInDocker(local: Inventory): boolean {
  return !rancherContainer(local) && Boolean(findObject(local, 'Deployment', 'rancher-webhook', 'cattle-system'));
}

import { allOf } from '../inventory';
import { newestHelmJobs } from '../job-progress';
import { LABELS } from '../objects';
import type { Scene } from '../scene';
import type { VariableCheck } from '../types';
import { compareContainer } from '../values/compare-container';
import { isNoProxy } from '../values/resolve-env';
import { findUpgraderPlan, UPGRADER_PLAN } from './system-agent';
import { removalAdvice, type Host } from './host-files';
import type { ServiceCheck } from './service-check';

/**
 * A variable that no rollout will correct: the cluster no longer sets it, or sets it only in lower case, which loses to the stored upper-case name.
 * A server writes its lower-case list as NO_PROXY, so that name proves nothing until the rollout ends.
 */
export function isLeftover({ name, status, entries }: VariableCheck, { spec, delivery }: Scene): boolean {
  const isReplacedByLowerCase = name === name.toUpperCase() && !spec.wanted.some((values) => values.has(name));
  const hasOtherValue = isNoProxy(name)
    ? delivery.nodePlans === 'done' && Boolean(entries?.some((entry) => entry.status === 'unwanted'))
    : status === 'differs' || status === 'password-differs';

  return status === 'unwanted' || (isReplacedByLowerCase && hasOtherValue);
}

/** Whether nodes were given a proxy variable that the cluster no longer sets. Rancher removes none, so it is still there. */
export function hasSignOfLeftovers(scene: Scene): boolean {
  const telling = newestHelmJobs(scene.downstream).concat(allOf(scene.downstream, 'Job').filter(({ metadata }) => metadata.labels[LABELS.plan] === UPGRADER_PLAN));
  const containers = [...new Set(telling.map((job) => job.spec.template?.spec.containers))].flatMap((list) => list ?? []);
  const envs = [findUpgraderPlan(scene)?.spec.upgrade?.envs ?? [], ...containers.map(({ env }) => env)];

  return envs.some((env) => compareContainer({ env }, scene.specOnNode).variables.some((variable) => isLeftover(variable, scene)));
}

export function likelyLeftBehind(host: Host): ServiceCheck {
  const reason = 'A proxy variable that the cluster no longer sets is still in use, so it is probably still in this node\'s files.';

  return { judgement: { state: 'unknown', code: 'likely-left-behind', reason, ...removalAdvice(host) } };
}

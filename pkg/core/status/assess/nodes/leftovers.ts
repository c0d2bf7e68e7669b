import { allOf } from '../inventory';
import { createdAt } from '../job-progress';
import { LABELS } from '../objects';
import type { Scene } from '../scene';
import type { VariableCheck } from '../types';
import { compareContainer } from '../values/compare-container';
import { isNoProxy } from '../values/resolve-env';
import { findUpgraderPlan, UPGRADER_PLAN } from './agent-route';
import { removalAdvice, type Host } from './host-files';
import type { Route } from './route';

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

/**
 * Whether nodes were given a proxy variable that the cluster no longer sets. Rancher removes none, so it is still there.
 * The helm controller remakes its Jobs when its server's variables change, so only the newest ones count.
 */
export function hasSignOfLeftovers(scene: Scene): boolean {
  const jobs = allOf(scene.downstream, 'Job');
  const helmJobs = jobs.filter(({ metadata }) => metadata.labels[LABELS.helmChart] !== undefined);
  const newest = helmJobs.map(createdAt).reduce((a, b) => (a > b ? a : b), '');
  const telling = [...helmJobs.filter((job) => createdAt(job) === newest), ...jobs.filter(({ metadata }) => metadata.labels[LABELS.plan] === UPGRADER_PLAN)];
  const containers = new Set(telling.flatMap((job) => job.spec.template?.spec.containers ?? []));
  const envs = [findUpgraderPlan(scene)?.spec.upgrade?.envs ?? [], ...[...containers].map(({ env }) => env)];

  return envs.some((env) => compareContainer({ env }, scene.specOnNode).variables.some((variable) => isLeftover(variable, scene)));
}

export function likelyLeftBehind(host: Host): Route {
  const reason = 'A proxy variable that the cluster no longer sets was seen in use, so it is probably still in this node\'s files.';

  return { judgement: { state: 'unknown', code: 'likely-left-behind', reason, ...removalAdvice(host) } };
}

import { allOf } from '../inventory';
import { createdAt } from '../job-progress';
import { LABELS } from '../objects';
import type { Scene } from '../scene';
import { hasProxy, isNodeVariable, onlyNames, proxyValues, type Values } from '../values/resolve-env';
import { findUpgraderPlan, UPGRADER_PLAN } from './agent-route';
import { removalAdvice, type Host } from './host-files';
import type { Route } from './route';

/**
 * Whether nodes were given a proxy variable that the cluster no longer sets. Rancher removes none, so it is still there.
 * The helm controller remakes its Jobs when its server's variables change, so only the newest ones count.
 */
export function hasSignOfLeftovers(scene: Scene, wanted: Values): boolean {
  const jobs = allOf(scene.downstream, 'Job');
  const helmJobs = jobs.filter(({ metadata }) => metadata.labels[LABELS.helmChart] !== undefined);
  const newest = helmJobs.map(createdAt).reduce((a, b) => (a > b ? a : b), '');
  const telling = [...helmJobs.filter((job) => createdAt(job) === newest), ...jobs.filter(({ metadata }) => metadata.labels[LABELS.plan] === UPGRADER_PLAN)];
  const containers = new Set(telling.flatMap((job) => job.spec.template?.spec.containers ?? []));
  const envs = [findUpgraderPlan(scene)?.spec.upgrade?.envs ?? [], ...[...containers].map(({ env }) => env)];
  const wantedNames = new Set([...wanted.keys()].map((name) => name.toUpperCase()));

  return envs.some((env) => hasProxy(onlyNames(proxyValues(env), (name) => isNodeVariable(name) && !wantedNames.has(name.toUpperCase()))));
}

export function likelyLeftBehind(host: Host): Route {
  const reason = 'A proxy variable that the cluster no longer sets was seen in use, so it is probably still in this node\'s files.';

  return { judgement: { state: 'unknown', code: 'likely-left-behind', reason, ...removalAdvice(host) } };
}

import { readSelector, selectorMatches } from '../../../cluster/profiles/label-selector';
import { asText, at, fields } from '../../../model/narrow';
import { findObject } from '../inventory';
import { KINDS } from '../kinds';
import { conditionOf, type GitTarget, type SlimObject } from '../objects';
import type { Scene } from '../scene';
import type { ObjectRef } from '../types';

/** Before Fleet 0.10 a Job's owner is a GitJob, which has its GitRepo's name. */
export function gitRepoRef({ metadata: { namespace, ownerReferences } }: SlimObject): ObjectRef | undefined {
  const owner = ownerReferences.find(({ kind }) => kind === 'GitRepo' || kind === 'GitJob');

  return owner && { side: 'local', apiVersion: KINDS.GitRepo.apiVersion, kind: 'GitRepo', namespace, name: owner.name };
}

/** Unmasked. Empty when Fleet reports none. */
export function lastGitError(repo: SlimObject): string {
  const stalled = conditionOf(repo, 'Stalled');
  const polling = conditionOf(repo, 'GitPolling');

  return (stalled?.status === 'True' && stalled.message) || (polling?.status === 'False' && polling.message) || '';
}

/** Rancher copies the management cluster's labels to Fleet's, and adds these two. */
function fleetLabels({ cluster }: Scene): Record<string, string> {
  const own = Object.entries(fields(at(cluster.management, 'metadata', 'labels'))).map(([name, value]) => [name, asText(value)]);

  return { ...Object.fromEntries(own), 'management.cattle.io/cluster-name': cluster.id, 'management.cattle.io/cluster-display-name': cluster.displayName };
}

/** Cluster groups are not read, so a target that has only a group shows no link to this cluster. */
function mayTarget({ clusterName, clusterSelector }: GitTarget, scene: Scene): boolean {
  const { name, id, displayName, management } = scene.cluster;
  const { selector } = readSelector(clusterSelector);

  return Boolean(clusterName || clusterSelector)
    && (!clusterName || [name, id, displayName].includes(clusterName))
    && (!selector || !management || selectorMatches(selector, fleetLabels(scene)));
}

/** Whether a GitRepo names or selects this cluster. One that was not read is not ruled out, or hiding it would improve the verdict. */
export function mayDeployHere({ name, namespace }: Pick<ObjectRef, 'name' | 'namespace'>, scene: Scene): boolean {
  const workspace = asText(at(scene.cluster.management, 'spec', 'fleetWorkspaceName')) || scene.cluster.namespace;
  const targets = findObject(scene.local, 'GitRepo', name, namespace)?.spec.targets;

  return (!namespace || !workspace || namespace === workspace) && (!targets || targets.some((target) => mayTarget(target, scene)));
}

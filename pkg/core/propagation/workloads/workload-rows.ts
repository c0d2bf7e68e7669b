import { eachInSteps, memoize, type Steps } from '../collections';
import { allOf, keyOf } from '../inventory';
import { createdAt } from '../job-progress';
import { LABELS, type SlimObject } from '../objects';
import { podHealth } from '../pod-health';
import { createRow, refTo } from '../row';
import type { Scene } from '../scene';
import type { Row, Side } from '../types';
import { hasProxy } from '../values/resolve-env';
import { containerChecker } from './check-containers';
import { WORKLOAD_KINDS, type WorkloadKind } from './workload-kinds';
import { workloadRow, type Judge } from './workload-row';

/** Jobs that do the same work: those of one GitRepo, one chart, or one node's upgrader. */
function seriesOf({ metadata: { name, namespace, labels, ownerReferences } }: SlimObject): string {
  return keyOf(labels[LABELS.planNode] ?? labels[LABELS.helmChart] ?? ownerReferences[0]?.name ?? name, namespace);
}

function newestBySeries(jobs: SlimObject[]): Map<string, string> {
  const newest = new Map<string, string>();

  for (const job of jobs) {
    if (createdAt(job) >= (newest.get(seriesOf(job)) ?? '')) {
      newest.set(seriesOf(job), createdAt(job));
    }
  }

  return newest;
}

function absentRow({ role, namespace, expectedName: name = '' }: WorkloadKind, scene: Scene): Row {
  const pods = scene.downstream.podsByOwner.get(keyOf(name, namespace)) ?? [];

  return createRow({
    side: 'downstream',
    kind: 'Deployment',
    namespace,
    name,
    role,
    comparedWith: scene.spec.label,
    evidence: pods.map((pod) => refTo(pod, 'downstream')),
    health: podHealth(pods, scene),
  }, {
    state: 'unknown',
    code: 'not-seen',
    reason: 'It was not seen: it could not be read, or is not installed yet.',
    nextStep: 'Look for it with the cluster\'s own kubeconfig.',
    command: `kubectl -n ${ namespace } get deployments,statefulsets,pods`,
  });
}

export function* workloadRows(scene: Scene): Steps<Row[]> {
  const judgeOf = memoize((kind: WorkloadKind): Judge => {
    const truth = kind.truth(scene);

    return { kind, truth, check: containerChecker(kind, truth) };
  });
  const newest = memoize((side: Side) => newestBySeries(allOf(scene[side], 'Job')));
  // The local cluster has no agents of the downstream sort.
  const applicable = WORKLOAD_KINDS.filter(({ expectedName }) => !expectedName || scene.cluster.kind !== 'local');
  const unseen = new Set(applicable.filter(({ expectedName }) => expectedName));
  const rows: Row[] = [];

  for (const side of ['downstream', 'local'] as const) {
    const isLatest = (job: SlimObject): boolean => createdAt(job) === newest(side).get(seriesOf(job));

    for (const [objectKind, objects] of scene[side].objects) {
      const candidates = applicable.filter((kind) => kind.side === side && kind.kinds.includes(objectKind));

      yield* eachInSteps(candidates.length ? objects.values() : [], (object) => {
        const { namespace } = object.metadata;
        const kind = candidates.find((candidate) => (!namespace || (candidate.namespace ?? namespace) === namespace) && candidate.matches(object, scene));

        if (kind) {
          unseen.delete(kind);
          rows.push(workloadRow(object, judgeOf(kind), scene, isLatest));
        }
      });
    }
  }

  const mayWantProxy = scene.spec.instead || scene.spec.wanted.some(hasProxy);

  return mayWantProxy ? [...rows, ...[...unseen].map((kind) => absentRow(kind, scene))] : rows;
}

import { runSteps, type Steps } from '../../model/collections';
import { unpackLists } from './lists';
import { asText, at } from '../../model/narrow';
import { nodeRows } from './nodes/node-rows';
import { noticesFor } from './notices';
import { sortRows } from './row';
import { setScene, type Scene } from './scene';
import { SOURCES } from './sources';
import { tally } from './tally';
import type { Assessment, PropagationInput, UnreadSource } from './types';
import { hasProxy } from './values/resolve-env';
import { decide } from './verdict';
import { workloadRows } from './workloads/workload-rows';

function describeUnread(entry: unknown, { mask }: Scene): UnreadSource {
  const name = asText(at(entry, 'source') ?? entry);
  const known = SOURCES.find(({ id }) => id === name);
  const source = known?.id ?? mask(name);

  return { source, label: known?.label ?? source, reason: mask(asText(at(entry, 'reason'))), permission: known?.permission };
}

/** `assessPropagation`, pausing after every few hundred objects. */
export function* assessInSteps(input: PropagationInput): Steps<Assessment> {
  const scene = yield* setScene(input);
  const nodes = sortRows(yield* nodeRows(scene));

  yield;

  const workloads = sortRows(yield* workloadRows(scene));

  yield;

  const current = workloads.filter(({ history }) => !history);
  const findings = {
    ...tally(nodes, current, workloads.length - current.length),
    nodes,
    workloads,
    notices: noticesFor({ scene, input, nodes, workloads }),
    unread: unpackLists(input.unread).map((entry) => describeUnread(entry, scene)),
  };

  return { ...decide(findings, scene.spec.wanted.some(hasProxy)), ...findings };
}

/** Whether a cluster's proxy values reached each node and each of Rancher's workloads. The result holds no password. */
export function assessPropagation(input: PropagationInput): Assessment {
  return runSteps(assessInSteps(input));
}

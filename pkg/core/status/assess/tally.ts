import { append } from '../../model/collections';
import { hasArrived, isSettled, isWrong, STATES } from './states';
import type { Assessment, Row, SharedCause, StateCounts } from './types';

export type Tally = Pick<Assessment, 'counts' | 'rollout' | 'usingOtherValues' | 'causes'>;

function countStates(rows: Row[]): StateCounts {
  const counts = Object.fromEntries(STATES.map((state) => [state, 0])) as StateCounts;

  rows.forEach(({ state }) => counts[state]++);

  return counts;
}

function sharedCauses(rows: Row[]): SharedCause[] {
  const groups = new Map<string, Row[]>();

  // Agents go unseen in every outage, and the unread sources say why.
  rows.filter(({ state, code }) => !isSettled(state) && code !== 'not-seen').forEach((row) => append(groups, row.reason, row));

  return [...groups.values()]
    .filter((group) => group.length > 1)
    .map((group): SharedCause => {
      const { state, code, reason, nextStep, command } = group[0] as Row;
      // Servers and workers keep their values in different files.
      const isAdviceShared = group.every((row) => row.nextStep === nextStep && row.command === command);

      return { state, code, reason, ...isAdviceShared ? { nextStep, command } : { nextStep: 'Open a row for its next step.' }, rowIds: group.map(({ id }) => id) };
    })
    .sort((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state) || b.rowIds.length - a.rowIds.length);
}

/** Takes the rows that are not history. */
export function tally(nodes: Row[], workloads: Row[], history: number): Tally {
  const rows = [...nodes, ...workloads];
  // Jobs come and go, and would make the total jump about.
  const targets = rows.filter(({ kind, side, state }) => state === 'pending' || (state !== 'not-needed' && kind !== 'Job' && side === 'downstream'));

  return {
    counts: { nodes: countStates(nodes), workloads: countStates(workloads), history },
    rollout: rows.some(({ state }) => state === 'pending') ? { done: targets.filter(({ state }) => hasArrived(state)).length, total: targets.length } : undefined,
    usingOtherValues: rows.filter(({ containers }) => containers.some(({ state }) => isWrong(state))).length,
    causes: sharedCauses(rows),
  };
}

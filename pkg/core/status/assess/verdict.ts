import { hasError } from './row';
import { hasArrived, isWrong } from './states';
import type { Assessment, Row } from './types';
import { counted, listOf, plural } from '../../text/wording';

type Findings = Omit<Assessment, 'verdict' | 'summary'>;

/** Such as "2 nodes and 1 workload". */
function howMany(rows: Row[]): string {
  const nodes = rows.filter(({ routes }) => routes).length;

  return listOf([nodes && counted(nodes, 'node'), rows.length - nodes && counted(rows.length - nodes, 'workload')].filter((part) => typeof part === 'string'));
}

function describeFaults(rows: Row[]): string {
  const labels = [...new Set(rows.flatMap(({ health }) => health.filter(({ severity }) => severity === 'error').map(({ label }) => label)))];
  const subject = rows.length === 1 ? `${ rows[0]?.name } needs` : `${ howMany(rows) } need`;

  return `${ subject } attention: ${ listOf(labels.map((label) => label.charAt(0).toLowerCase() + label.slice(1))) }.`;
}

function describeRollout({ done, total }: NonNullable<Findings['rollout']>, usingOtherValues: number): string {
  const [doneText, totalText, oldText] = [done, total, usingOtherValues].map((number) => number.toLocaleString('en-US'));
  const old = usingOtherValues
    ? `Of those whose values can be seen, ${ oldText } still ${ plural(usingOtherValues, 'uses', 'use') } the old values.`
    : 'Nothing seen still uses the old values, but not all values can be seen.';

  return `Rolling out: ${ doneText } of ${ totalText } have the current values. ${ old }`;
}

function describeSuccess(live: Row[], wantsProxy: boolean): string {
  const arrived = live.filter(({ state }) => hasArrived(state));

  if (wantsProxy) {
    return arrived.length ? `The current proxy values reached ${ howMany(arrived) }. Nothing seen uses others.` : 'Nothing that was seen needs the proxy values.';
  }

  return arrived.length ? `This cluster sets no proxy. The Rancher server's own reached ${ howMany(arrived) }.` : 'This cluster sets no proxy, and none was seen.';
}

/** Wrong values come first; then whatever hides or blocks the answer; then a rollout; then rows that cannot be seen. */
export function decide({ nodes, workloads, notices, unread, rollout, usingOtherValues }: Findings, wantsProxy: boolean): Pick<Assessment, 'verdict' | 'summary'> {
  const rows = [...nodes, ...workloads];
  const live = rows.filter(({ history }) => !history);
  const wrong = live.filter(({ state }) => isWrong(state));
  const faulty = rows.filter(({ health }) => hasError(health));
  const unknown = live.filter(({ state }) => state === 'unknown');
  const warning = notices.find(({ severity }) => severity === 'warning');

  const gap = unread.length ? `${ counted(unread.length, 'source') } could not be read.` : '';
  const faults = faulty.length ? describeFaults(faulty) : '';
  const progress = rollout ? describeRollout(rollout, usingOtherValues) : '';
  const line = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(' ');

  if (wrong.length) {
    return { verdict: 'problems', summary: line(`${ howMany(wrong) } ${ plural(wrong.length, 'has', 'have') } wrong or missing proxy values.`, gap) };
  }
  if (faults || gap) {
    return { verdict: 'incomplete', summary: line(faults, progress, !faults && !progress ? 'No wrong values were seen, but' : '', gap) };
  }
  if (warning) {
    return { verdict: 'incomplete', summary: warning.message.replace(/(?<=\.) .*/s, '') };
  }
  if (progress) {
    return { verdict: 'in-progress', summary: progress };
  }

  return unknown.length
    ? { verdict: 'incomplete', summary: `No wrong values were seen, but ${ howMany(unknown) } could not be checked.` }
    : { verdict: 'ok', summary: describeSuccess(live, wantsProxy) };
}

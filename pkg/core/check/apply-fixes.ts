import { runRules } from './rules/run-rules';
import { applyChanges, type Change } from './changes';
import type { Finding, Fix, ProxyInput } from '../model/types';

/** Far more than any input needs: each round makes every edit that does not overlap another. */
const MOST_ROUNDS = 64;

function isEdit({ kind }: Change): boolean {
  return kind === 'edit' || kind === 'edit-server-url';
}

/** Values are fixed first, together. Variables are added, renamed and removed afterwards, one fix at a time, since each changes what the next sees. */
function applyRound(input: ProxyInput): ProxyInput {
  const safe = runRules(input).flatMap(({ fixes }) => fixes.filter((fix) => fix.safe).map((fix) => fix.changes()));
  const edits = safe.filter((changes) => changes.every(isEdit));
  const others = safe.filter((changes) => !changes.every(isEdit));

  for (const changes of [edits.flat(), ...others]) {
    const result = applyChanges(input, changes);

    if (result !== input) {
      return result;
    }
  }

  return input;
}

/** Makes every safe fix. A second call changes nothing. */
export function applyFixes(input: ProxyInput): ProxyInput {
  let current = input;

  for (let round = 0; round < MOST_ROUNDS; round += 1) {
    const next = applyRound(current);

    if (next === current) {
      break;
    }
    current = next;
  }

  return current;
}

/** Makes one fix, safe or not. If the input no longer has that finding, it comes back unchanged. */
export function applyFix(input: ProxyInput, finding: Finding, fix: Fix): ProxyInput {
  const planned = runRules(input).find(({ code, variable, span, message }) => (
    code === finding.code && variable === finding.variable && message === finding.message && span?.start === finding.span?.start
  ));

  return applyChanges(input, planned?.fixes.find(({ id }) => id === fix.id)?.changes() ?? []);
}

import type { Finding, ProxyInput } from '../../model/types';
import { RULES } from './all-rules';
import { safeFix, type PlannedFix, type Report, type Rule } from './rule';
import { setupOf } from './setup';

/** A finding, with what its fixes would change. */
export interface Problem extends Finding {
  fixes: PlannedFix[];
}

const MOST_FINDINGS_OF_A_RULE = 10;
const SEVERITY_ORDER = { error: 0, warning: 1, hint: 2 };

/** The rest of a long run as one finding, so that a huge list cannot bury everything else. */
function summarise(rest: Problem[], { code, severity, field, variable, message }: Problem): Problem {
  const fixes = rest.flatMap((problem) => problem.fixes.filter(({ safe }) => safe));
  const mendAll = safeFix('mend-rest', `Mend ${ fixes.length } more`, () => fixes.flatMap((fix) => fix.changes()));

  return { code, severity, field, variable, message: `${ rest.length } more have this fault. The first: ${ message }`, fixes: fixes.length > 0 ? [mendAll] : [] };
}

function bySeverity(a: Problem, b: Problem): number {
  return SEVERITY_ORDER[a.severity] - SEVERITY_ORDER[b.severity];
}

function problemsOf({ code, severity }: Rule, reports: Report[]): Problem[] {
  const problems = reports.map((report) => ({ ...report, code, severity: report.severity ?? severity, fixes: report.fixes ?? [] })).sort(bySeverity);
  const rest = problems.slice(MOST_FINDINGS_OF_A_RULE);

  return rest[0] && rest.length > 1 ? [...problems.slice(0, MOST_FINDINGS_OF_A_RULE), summarise(rest, rest[0])] : problems;
}

export function findProblems(input: ProxyInput): Problem[] {
  const setup = setupOf(input ?? { env: [] });

  return RULES.flatMap((rule) => problemsOf(rule, rule.check(setup))).sort(bySeverity);
}

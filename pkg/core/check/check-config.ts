import { runRules, type PlannedFinding } from './rules/run-rules';
import type { Finding, ProxyInput } from '../model/types';

/** Leaves out what the fixes would write, which may contain a password. */
function toFinding({ code, severity, field, message, variable, span, fixes }: PlannedFinding): Finding {
  return {
    code,
    severity,
    field,
    message,
    ...(variable === undefined ? {} : { variable }),
    ...(span ? { span: { start: span.start, end: span.end } } : {}),
    fixes: fixes.map(({ id, label, safe }) => ({ id, label, safe })),
  };
}

/** Errors first, then warnings, then hints. */
export function checkConfig(input: ProxyInput): Finding[] {
  return runRules(input).map(toFinding);
}

import { findProblems, type Problem } from './rules/find-problems';
import type { Finding, ProxyInput } from '../model/types';

/** Leaves out what the fixes would write, which may hold a password. */
function toFinding({ code, severity, field, message, variable, span, fixes }: Problem): Finding {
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
  return findProblems(input).map(toFinding);
}

import type { Change } from '../changes';
import type { Consumer, Field, Fix, ProxyInput, Severity, Span } from '../../model/types';
import type { Setup } from './setup';

export interface RuleDoc {
  code: string;
  /** The usual severity. `doc` says when a finding has another. */
  severity: Severity;
  /** Whose settings the rule is for. Absent for a rule of syntax, which holds for any tool. */
  consumers?: Consumer[];
  doc: string;
  /** Merged over a valid configuration, this draws the finding. An empty variable is left out, and `repeated` ones are set again. */
  example: Omit<ProxyInput, 'env'> & { env?: Record<string, string>; repeated?: Record<string, string> };
}

export interface PlannedFix extends Fix {
  /** Worked out only when the fix is made, since findings are wanted on every keystroke. */
  changes(): Change[];
}

/** What a rule returns. The rule's code, and its severity unless one is given, make it a finding. */
export interface FindingDraft {
  field: Field;
  message: string;
  severity?: Severity;
  variable?: string;
  span?: Span;
  fixes?: PlannedFix[];
}

export interface Rule extends RuleDoc {
  check(setup: Setup): FindingDraft[];
}

/** A fix with one reading. */
export function safeFix(id: string, label: string, changes: () => Change[]): PlannedFix {
  return { id, label, safe: true, changes };
}

/** A fix that only the user can choose. */
export function choice(id: string, label: string, changes: () => Change[]): PlannedFix {
  return { id, label, safe: false, changes };
}

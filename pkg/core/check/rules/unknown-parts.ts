import type { Span } from '../../model/types';
import type { Change } from '../changes';
import type { FindingDraft, Rule } from './rule';
import type { Setup } from './setup';

const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;
const touches = (a: Span, b: Span): boolean => a.start <= b.end && b.start <= a.end;

/** Something that is missing beside an unknown part, such as a scheme or an entry between two commas, may be inside it. */
function concernsUnknown({ variable, span, severity }: FindingDraft, rule: Rule, { entries }: Setup): boolean {
  const meets = span && (span.start === span.end || (severity ?? rule.severity) === 'hint') ? touches : overlaps;

  return span !== undefined && entries.some(({ name, unknown }) => name === variable && unknown?.some((part) => meets(part, span)));
}

function altersUnknown(change: Change, { entries }: Setup): boolean {
  if (change.kind === 'edit') {
    return change.indexes.some((index) => entries[index]?.unknown?.some((part) => change.replacements.some((each) => overlaps(part, each))));
  }

  return change.kind === 'set' && entries.some(({ name, unknown }) => name === change.name && unknown);
}

/** No rule fires on an unknown part, and no fix writes over one. This holds for every rule, so none has to know. */
export function sparingUnknownParts(drafts: FindingDraft[], rule: Rule, setup: Setup): FindingDraft[] {
  return drafts.length > 0 && setup.entries.some(({ unknown }) => unknown)
    ? drafts
        .filter((draft) => !concernsUnknown(draft, rule, setup))
        .map((draft) => ({ ...draft, fixes: draft.fixes?.filter((fix) => !fix.changes().some((change) => altersUnknown(change, setup))) }))
    : drafts;
}

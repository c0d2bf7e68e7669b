import { formatFacts, NO_FACTS, parseFacts, type StatedFacts } from '../cluster/stated-facts';
import { mergeLists } from './merge-edits';

/** Joins two edits of the facts annotation. It never clashes: lists merge by item, and a switch has only one way to change. */
export function mergeFacts(base: string | undefined, mine: string | undefined, theirs: string | undefined): string | undefined {
  if (mine === base || parseFacts(theirs).isNewer) {
    return theirs;
  }
  if (theirs === base) {
    return mine;
  }
  const versions = [base, mine, theirs].map((text) => parseFacts(text).facts);
  const merged = (Object.keys(NO_FACTS) as (keyof StatedFacts)[]).map((key) => {
    const [was, own, other] = versions.map((facts) => facts[key]);

    return [key, Array.isArray(was) ? mergeLists(was, own as string[], other as string[]) : own === was ? other : own];
  });

  return formatFacts(Object.fromEntries(merged) as StatedFacts);
}

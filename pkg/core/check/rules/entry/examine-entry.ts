import type { Severity } from '../../../model/types';
import { parseRange } from '../../../proxy/address/address';
import type { EntryRule, Fault } from './entry-rule';
import { noProxyBrowserToken, noProxyPlaceholder, noProxyStrayCharacters, noProxyUrl } from './foreign-syntax';
import { isNameEntry, MALFORMED_PROBLEM, noProxyInternational, noProxyMalformed, noProxyPort, noProxyTrailingDot } from './names';
import { noProxyAddressInvalid, noProxyIpv6Brackets, noProxyRangeNotation, noProxyRangeSpelling } from './ranges';
import { noProxyAddressWildcard, noProxyPattern, noProxyStarDomain } from './wildcards';

export const ENTRY_RULES: EntryRule[] = [
  noProxyBrowserToken,
  noProxyPlaceholder,
  noProxyStrayCharacters,
  noProxyRangeNotation,
  noProxyUrl,
  noProxyAddressWildcard,
  noProxyStarDomain,
  noProxyPattern,
  noProxyIpv6Brackets,
  noProxyAddressInvalid,
  noProxyPort,
  noProxyTrailingDot,
  noProxyInternational,
  noProxyMalformed,
  noProxyRangeSpelling,
];

export type EntryFault = Fault & { code: string; severity: Severity };

/** No host name is longer, even with a scheme and a short path. Refusing more keeps every pattern above cheap. */
const LONGEST_ENTRY = 400;

/** An entry such as `https://*.corp.example./` has several faults, each under the last. */
const MOST_LAYERS = 6;

const MALFORMED: EntryFault = { code: noProxyMalformed.code, severity: 'error', problem: MALFORMED_PROBLEM };

function firstFault(entry: string): EntryFault | undefined {
  // Nearly every entry is a plain name or a valid range, and this runs for each on every keystroke.
  if (/^\.?[a-z]/i.test(entry) && isNameEntry(entry)) {
    return undefined;
  }
  for (const { code, severity, examine } of parseRange(entry) ? [noProxyRangeSpelling] : ENTRY_RULES) {
    const fault = examine(entry);

    if (fault) {
      return { code, severity, ...fault };
    }
  }

  return undefined;
}

/**
 * The one fault to report, with `mended` taken through every layer that has a single reading.
 * When an error that needs the user lies underneath, that error is the fault, so that mending never uncovers a new one.
 */
export function examineEntry(entry: string, layer = 0): EntryFault | undefined {
  const fault = entry.length > LONGEST_ENTRY || layer > MOST_LAYERS ? MALFORMED : firstFault(entry);
  const next = fault?.mended && !fault.mended.includes(',') ? examineEntry(fault.mended, layer + 1) : undefined;

  if (!fault || !next) {
    return fault;
  }
  if (next.mended === undefined) {
    return next.severity === 'error' ? next : fault;
  }

  return { ...(next.severity === 'error' && fault.severity !== 'error' ? next : fault), mended: next.mended };
}

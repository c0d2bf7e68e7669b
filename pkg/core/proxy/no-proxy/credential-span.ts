import type { Span } from '../../model/types';
import { splitNoProxy } from './entries';

const IPV6_ENTRY = /^\s*\[?[0-9a-f]{0,4}(?::[0-9a-f.]{0,15}){2,7}\]?(?:[/:]\d+)?\s*$/i;

/**
 * The entries that may be pieces of a URL with credentials, pasted into a list by mistake.
 * A password may hold commas, so the span runs from the first entry that could open one to the entry with the last `@`.
 */
export function credentialSpan(list: string): Span | undefined {
  const at = list.lastIndexOf('@');

  if (at < 0) {
    return undefined;
  }
  const entries = splitNoProxy(list);
  const first = entries.find(({ text }) => text.includes('@') || (text.includes(':') && !IPV6_ENTRY.test(text)));
  const last = entries.find(({ end }) => end > at);

  return first && last && { start: first.start, end: last.end };
}

import type { Span } from '../../model/types';

export interface NoProxyEntry extends Span {
  text: string;
}

/** Splits on commas and keeps everything else, so joining the texts with commas gives the value back. An empty value has no entries. */
export function splitNoProxy(value: string): NoProxyEntry[] {
  let start = 0;

  return (value === '' ? [] : value.split(',')).map((text) => {
    const entry = { text, start, end: start + text.length };

    start = entry.end + 1;

    return entry;
  });
}

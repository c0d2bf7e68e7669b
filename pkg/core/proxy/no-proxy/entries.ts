import { effectiveValue } from '../../model/env';
import type { Env, Span } from '../../model/types';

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

/** The entries of the NO_PROXY in force, exactly as written, for an edit that must keep the rest. */
export function listEntries(env: Env): string[] {
  const list = effectiveValue(env, 'NO_PROXY');

  return list ? list.split(',') : [];
}

/** The entries as Go reads them, for a comparison: without surrounding spaces, and with no empty one. */
export function trimmedEntries(list: string): string[] {
  return list.split(',').map((entry) => entry.trim()).filter(Boolean);
}

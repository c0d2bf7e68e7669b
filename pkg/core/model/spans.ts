import type { Span } from './types';

export interface Replacement extends Span {
  text: string;
}

export function textAt(value: string, span: Span | undefined): string {
  return span ? value.slice(span.start, span.end) : '';
}

/** Makes all the replacements in one pass. One that overlaps an earlier one is left out. */
export function replaceSpans(value: string, replacements: Replacement[]): string {
  let result = '';
  let position = 0;

  for (const { start, end, text } of replacements.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (start >= position) {
      result += value.slice(position, start) + text;
      position = end;
    }
  }

  return result + value.slice(position);
}

export function replaceSpan(value: string, span: Span, text: string): string {
  return replaceSpans(value, [{ ...span, text }]);
}

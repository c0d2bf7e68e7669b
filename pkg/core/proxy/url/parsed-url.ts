/** A URL as one client's parser sees it. */
export interface ParsedUrl {
  /** In lower case; empty when there is none. */
  scheme: string;
  /** Still percent-encoded. Absent without an `@`. */
  userinfo?: string;
  /** Without brackets. */
  host: string;
  port: string;
}

/** Splits at the first `separator`, like Go's `strings.Cut`. */
export function cut(text: string, separator: string): [string, string | undefined] {
  const index = text.indexOf(separator);

  return index < 0 ? [text, undefined] : [text.slice(0, index), text.slice(index + separator.length)];
}

export function hasControlCharacter(text: string): boolean {
  return /[^ -~\x80-\uffff]/.test(text);
}

import type { Span } from '../../model/types';
import { credentialSpan } from './credential-span';
import type { NoProxyEntry } from './entries';

/** What stands between two entries, or before the first or after the last. */
export interface Gap extends NoProxyEntry {
  /** What belongs there: a comma, or nothing at either end. */
  wanted: ',' | '';
}

export interface Token extends NoProxyEntry {
  /** May be part of a URL with a password, so it is never quoted. */
  isSecret: boolean;
}

const ASSIGNMENT = /^[\s"']*(?:export\s+|(?:\$env:|-D|--set\s)?)[\w.]{0,20}(?:no_?proxy|nonProxyHosts)(?:\s?=|:\s)/i;

const COMMENT = /#[^,\n]*/;
/** These may have spaces inside: `$(hostname -i)`, the same in backticks, `{{ .Values.hosts }}` and `<node range>`. */
const SUBSTITUTION = /\$\([^,)]{0,200}\)|`[^,`]{0,200}`|\{\{[^,}]{0,200}\}\}|<[\w -]{1,40}>/;
/** A backslash that escapes no separator or quote, as in a regular expression. */
const OWN_BACKSLASH = /\\(?![\\,\s"']|$)/;
const NO_SEPARATOR_OR_QUOTE = /[^\s,;|，；、"'“”‘’\\\x85]/;
const TOKEN = new RegExp(`${ COMMENT.source }|(?:${ SUBSTITUTION.source }|${ OWN_BACKSLASH.source }|${ NO_SEPARATOR_OR_QUOTE.source })+`, 'g');

/** `[`, unless it opens an IPv6 address; `{`, unless it opens a template; or `(`. */
const LIST_OPENING = /^[\s"']*(?:\[(?![0-9a-f.]*:[0-9a-f:.]*(?:\/\d+)?\])|\{(?!\{)|\()/i;

/** An entry that is longer cannot be a range with spaces in it. */
const LONGEST_SPACED_ENTRY = 100;

/** The part of the value that holds entries: without `NO_PROXY=` in front, or the brackets of a JSON or Helm list. */
function bodyOf(value: string): Span {
  const start = ASSIGNMENT.exec(value.slice(0, 200))?.[0].length ?? 0;
  const opening = LIST_OPENING.exec(value.slice(start, start + 200))?.[0];
  const closer = { '[': ']', '{': '}', '(': ')' }[opening?.at(-1) ?? ''];
  const end = closer ? value.lastIndexOf(closer) : -1;

  return opening && end > start && /^[\s"',]*$/.test(value.slice(end + 1)) ? { start: start + opening.length, end } : { start, end: value.length };
}

/** A space before a netmask, or next to a slash or a dash, is inside one entry: `10.0.0.0 /8`, `10.0.0.1 - 9`, `- localhost`. */
function continuesEntry(previous: Token, next: Token, value: string): boolean {
  if (!/^[\d-]/.test(previous.text) || previous.text.length >= LONGEST_SPACED_ENTRY || !/^ +$/.test(value.slice(previous.end, next.start))) {
    return false;
  }

  return /[/-]$/.test(previous.text) || /^(?:[/-]|255\.)/.test(next.text);
}

function tokensIn(value: string, { start, end }: Span): Token[] {
  const tokens: Token[] = [];

  for (const { 0: text, index } of value.slice(start, end).matchAll(TOKEN)) {
    const token = { text, start: start + index, end: start + index + text.length, isSecret: false };
    const previous = tokens.at(-1);

    if (previous && continuesEntry(previous, token, value)) {
      Object.assign(previous, { end: token.end, text: value.slice(previous.start, token.end) });
    } else {
      tokens.push(token);
    }
  }

  return tokens;
}

/** Splits a list as its author meant it, whichever separators they used. Tokens and gaps alternate, and together make up the value. */
export function tokenise(value: string): { tokens: Token[]; gaps: Gap[] } {
  const secret = credentialSpan(value);
  const tokens = secret
    ? [
        ...tokensIn(value, { start: 0, end: secret.start }),
        { ...secret, text: value.slice(secret.start, secret.end), isSecret: true },
        ...tokensIn(value, { start: secret.end, end: value.length }),
      ]
    : tokensIn(value, bodyOf(value));
  const gaps = [...tokens, undefined].map((next, index): Gap => {
    const start = tokens[index - 1]?.end ?? 0;
    const end = next?.start ?? value.length;

    return { start, end, text: value.slice(start, end), wanted: index > 0 && next ? ',' : '' };
  });

  return { tokens, gaps };
}

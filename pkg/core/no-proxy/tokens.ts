import type { Span } from '../config/types';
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

/** A comment, or a run of anything but separators and quotes. A substitution or template may have spaces inside. */
const TOKEN = /#[^,\n]*|(?:\$\([^,)]{0,200}\)|`[^,`]{0,200}`|\{\{[^,}]{0,200}\}\}|<[\w -]{1,40}>|\\(?![\\,\s"']|$)|[^\s,;|，；、"'“”‘’\\\x85])+/g;

/** The part of the value that holds entries: without `NO_PROXY=` in front, or the brackets of a JSON or Helm list. */
function bodyOf(value: string): Span {
  const start = ASSIGNMENT.exec(value.slice(0, 200))?.[0].length ?? 0;
  const opening = /^[\s"']*(?:\[(?![0-9a-f.]*:[0-9a-f:.]*(?:\/\d+)?\])|\{(?!\{)|\()/i.exec(value.slice(start, start + 200))?.[0];
  const closer = { '[': ']', '{': '}', '(': ')' }[opening?.at(-1) ?? ''];
  const end = closer ? value.lastIndexOf(closer) : -1;

  return opening && end > start && /^[\s"',]*$/.test(value.slice(end + 1)) ? { start: start + opening.length, end } : { start, end: value.length };
}

function tokensIn(value: string, { start, end }: Span): Token[] {
  const tokens: Token[] = [];

  for (const { 0: text, index } of value.slice(start, end).matchAll(TOKEN)) {
    const token = { text, start: start + index, end: start + index + text.length, isSecret: false };
    const previous = tokens.at(-1);
    // A space next to a slash or a dash is inside one entry, as in `10.0.0.0 /8`.
    const continues = previous && /^ +$/.test(value.slice(previous.end, token.start)) && (/^[/-]|^255\./.test(text) || '/-'.includes(value.charAt(previous.end - 1)))
      && /^[\d-]/.test(previous.text) && previous.text.length < 100;

    if (continues) {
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

import { CONFIG_LIMIT } from '../../model/limits';
import { lineAt, ReadError } from './read-error';

type ParseRange = (start: number, end: number) => unknown[];

function offsetsOf(pattern: RegExp, text: string, start: number, end: number): number[] {
  return Array.from(text.slice(start, end).matchAll(pattern), (match) => start + match.index);
}

function parseBetween(offsets: number[], end: number, parse: ParseRange): unknown[] {
  return offsets.flatMap((offset, index) => parse(offset, offsets[index + 1] ?? end));
}

function parseDocument(text: string, start: number, end: number, parse: ParseRange): unknown[] {
  const [heading, repeated] = offsetsOf(/^items:[ \t\r]*\n(?=- )/gm, text, start, end);

  if (heading === undefined) {
    return parse(start, end);
  }
  if (repeated !== undefined) {
    throw new ReadError('A second list starts here. Separate documents with a line of ---.', lineAt(text, repeated));
  }
  const first = text.indexOf('\n', heading) + 1;
  const [last = end] = offsetsOf(/^[^-\s#]/gm, text, first, end);
  const items = parseBetween(offsetsOf(/^-\s/gm, text, first, last), last, parse).flat();

  return [Object.assign({}, ...parse(start, heading), ...parse(last, end), { items })];
}

/**
 * The YAML parser needs about a hundred times the text's size in memory. A long dump is therefore parsed a document at a time,
 * and a List an item at a time, which is sound because kubectl starts each at the margin and writes no aliases.
 */
export function splitLongLists(text: string, parse: ParseRange): unknown[] {
  if (text.length <= CONFIG_LIMIT.bytes) {
    return parse(0, text.length);
  }

  return parseBetween([0, ...offsetsOf(/^---\s/gm, text, 0, text.length)], text.length, (start, end) => parseDocument(text, start, end, parse));
}

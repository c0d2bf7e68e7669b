import { CONFIG_LIMIT } from '../../model/limits';
import { lineAt, ReadError } from './read-error';

type ParseRange = (start: number, end: number) => unknown[];
type Range = [start: number, end: number];

/** Short documents and items are parsed together, up to this length. */
export const BATCH_LENGTH = 64 * 1024;

/** Cuts a range before each match. A piece is either shorter than a batch, or has no match inside it. */
function piecesOf(pattern: RegExp, text: string, [start, end]: Range): Range[] {
  const cuts = [start];
  let previous = start;
  const reach = (offset: number): void => {
    if (offset - (cuts.at(-1) ?? 0) > BATCH_LENGTH && previous !== cuts.at(-1)) {
      cuts.push(previous);
    }
    previous = offset;
  };

  for (const { index } of text.slice(start, end).matchAll(pattern)) {
    reach(start + index);
  }
  reach(end);

  return cuts.map((cut, index) => [cut, cuts[index + 1] ?? end]);
}

function parseDocument(text: string, [start, end]: Range, parse: ParseRange): unknown[] {
  const [heading, repeated] = end - start > BATCH_LENGTH ? text.slice(start, end).matchAll(/^items:[ \t\r]*\n(?=( *)- )/gm) : [];

  if (!heading) {
    return parse(start, end);
  }
  if (repeated) {
    throw new ReadError('A second list starts here. Separate documents with a line of ---.', lineAt(text, start + repeated.index));
  }
  const first = start + heading.index + heading[0].length;
  const length = text.slice(first, end).search(/^[^-\s#]/m);
  const last = length === -1 ? end : first + length;
  const items = piecesOf(new RegExp(`^${ heading[1] }-\\s`, 'gm'), text, [first, last]).flatMap((range) => parse(...range)).flat();

  return [Object.assign({}, ...parse(start, start + heading.index), ...parse(last, end), { items })];
}

/**
 * The YAML parser needs about a hundred times the text's size in memory. A text over `longest` is therefore parsed a few documents at a
 * time, and a List a few items at a time, which is sound because kubectl writes no aliases.
 */
export function splitLongLists(text: string, parse: ParseRange, longest: number = CONFIG_LIMIT.bytes): unknown[] {
  return text.length <= longest ? parse(0, text.length) : piecesOf(/^---\s/gm, text, [0, text.length]).flatMap((range) => parseDocument(text, range, parse));
}

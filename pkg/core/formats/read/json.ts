import { lineAt, ReadError } from './read-error';
import { parseYaml } from './yaml';

/** Above this, a second opinion from the much slower YAML parser would delay the refusal. */
const YAML_RETRY_LENGTH = 1024 * 1024;

function endOfString(text: string, opening: number): number {
  let index = opening + 1;

  while (index < text.length && text[index] !== '"') {
    index += text[index] === '\\' ? 2 : 1;
  }

  return index;
}

/** Where each top-level object or array ends. Appending the output of several kubectl calls makes more than one. */
function documentEnds(text: string): number[] {
  const ends: number[] = [];
  let depth = 0;

  for (let index = 0; index < text.length; index++) {
    const character = text[index];

    if (character === '"') {
      index = endOfString(text, index);
    } else if (character === '{' || character === '[') {
      depth++;
    } else if ((character === '}' || character === ']') && --depth === 0) {
      ends.push(index + 1);
    }
  }

  return ends;
}

function parseRange(text: string, start: number, end: number, closed: boolean): unknown {
  try {
    return JSON.parse(text.slice(start, end));
  } catch (error) {
    if (!closed) {
      throw new ReadError('The JSON ends before its brackets close. Is it cut short, or is a quote missing?', lineAt(text, text.trimEnd().length));
    }
    // The engine's own message quotes the text, which may hold a password.
    const position = /at position (\d+)/.exec(String(error))?.[1];

    throw new ReadError(position ? 'This is not valid JSON.' : 'The JSON that starts here is not valid.', lineAt(text, start + Number(position ?? 0)));
  }
}

function parseSequence(text: string): unknown[] {
  const ends = documentEnds(text);
  const documents = ends.map((end, index) => parseRange(text, ends[index - 1] ?? 0, end, true));
  const rest = ends.at(-1) ?? 0;

  return text.slice(rest).trim() ? [...documents, parseRange(text, rest, text.length, false)] : documents;
}

/** Parses one or more JSON documents, or YAML that merely starts like JSON. */
export function parseJson(text: string): unknown[] {
  try {
    return parseSequence(text);
  } catch (error) {
    if (text.length > YAML_RETRY_LENGTH) {
      throw error;
    }

    return parseYaml(text, 'JSON');
  }
}

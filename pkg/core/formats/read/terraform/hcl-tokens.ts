import { ReadError } from '../read-error';
import { Cursor } from '../script/cursor';
import { code, reference, text, type Part } from '../script/parts';

export interface Token {
  source: string;
  line: number;
  /** For a quoted string or a heredoc. */
  parts?: Part[];
}

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' };

function readEscape(cursor: Cursor): Part {
  const [, short, long, simple = ''] = cursor.take(/\\(?:u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|(.?))/y) ?? [];
  const digits = short ?? long;
  const character = digits ? String.fromCodePoint(parseInt(digits, 16)) : ESCAPES[simple];

  if (character === undefined) {
    throw new ReadError('Terraform does not know this escape. Write a backslash as \\\\.', cursor.line);
  }

  return text(character);
}

function readTemplatePart(cursor: Cursor, quoted: boolean): Part {
  const start = cursor.offset;
  const name = cursor.peek(/\$\{\s*((?:var|local)\.[\w-]+)\s*\}/y)?.[1];

  if (cursor.take(/[$%]\{/y)) {
    cursor.skipToClosing('{', '}');

    return name ? reference(cursor.since(start), name) : code(cursor.since(start));
  }
  if (quoted && cursor.peek(/\\/y)) {
    return readEscape(cursor);
  }

  return text(cursor.take(/\$\$\{|%%\{/y)?.[0].slice(1) ?? cursor.take(/[^][^"\\$%\n]*/y)?.[0] ?? '');
}

function readQuoted(cursor: Cursor): Part[] {
  const { line } = cursor;
  const parts: Part[] = [];

  while (!cursor.take(/"/y)) {
    if (cursor.peek(/\n|$/y)) {
      throw new ReadError('A quote (") opens here and never closes.', line);
    }
    parts.push(readTemplatePart(cursor, true));
  }

  return parts;
}

function readHeredoc(cursor: Cursor, delimiter: string, indented: boolean): Part[] {
  const { line } = cursor;
  const lines: string[] = [];
  const parts: Part[] = [];

  while (cursor.peek(/.*/y)?.[0].trim() !== delimiter) {
    if (cursor.done) {
      throw new ReadError('A heredoc opens here and never closes.', line - 1);
    }
    lines.push(cursor.take(/[^\n]*\n?/y)?.[0] ?? '');
  }
  cursor.take(/.*/y);
  const indent = indented ? lines.filter((each) => each.trim()).reduce((least, each) => Math.min(least, each.search(/\S/)), Infinity) : 0;
  const body = new Cursor(lines.map((each) => each.slice(indent) || '\n').join(''));

  while (!body.done) {
    parts.push(readTemplatePart(body, false));
  }

  return parts;
}

/** Splits Terraform's language into names, strings, line breaks and single marks. */
export function hclTokens(source: string): Token[] {
  const cursor = new Cursor(source);
  const tokens: Token[] = [];

  while (!cursor.done) {
    const { line } = cursor;
    const [, indented, delimiter] = cursor.take(/<<(-?)([\w-]+)[ \t]*\n/y) ?? [];

    if (delimiter || cursor.take(/"/y)) {
      tokens.push({ source: '"', line, parts: delimiter ? readHeredoc(cursor, delimiter, Boolean(indented)) : readQuoted(cursor) });
    } else if (cursor.take(/\n\s*/y)) {
      tokens.push({ source: '\n', line });
    } else if (!cursor.take(/[^\S\n]+|(?:#|\/\/)[^\n]*|\/\*[^]*?(?:\*\/|$)/y)) {
      tokens.push({ source: cursor.take(/[\w.-]+|[^]/y)?.[0] ?? '', line });
    }
  }

  return tokens;
}

import { setsProxyVariable } from '../looks-like-config';
import { ReadError } from '../read-error';
import { Cursor } from '../script/cursor';
import { sourceOf, text, type Part } from '../script/parts';
import { readHereDocument, readRestOfLine, readWord } from './words';

export interface Word {
  parts: Part[];
  /** Without quotes, and with references as typed. */
  source: string;
  line: number;
}

export interface Command {
  words: Word[];
  /** The operator or line break after it. */
  end: string;
  hereDocument?: Word;
}

/** Signs that a line which starts `NAME=` is a shell's, and holds more than that one value. */
const MORE_THAN_A_VALUE = /[ \t;](?:\w+=|(?:export|sudo|env|curl|wget|helm|kubectl|docker|git|bash|sh|then|fi|do|done)(?![^\s;]))|[ \t](?:--?[a-z]|&&|\|)|;;|[^,][ \t]\\$|;$/;

/** The rest of a password or of a list, right after an operator. */
const CUT_VALUE = /[;&|<>()](?:[^\s@]{0,256}@|[ \t]*(?:[\w*-]{0,64}\.[\w*]|localhost|<local>))/y;

/** Spaces, a continuation, a comment or a redirection's operator. */
const BETWEEN_WORDS = /[ \t]+|\\\n|#[^\n]*|<<<|\d?[<>]&[\d-]|&?>+|<(?!<)/y;

function toWord(parts: Part[], line: number): Word {
  return { parts, source: sourceOf(parts), line };
}

function hasShellQuotes(value: string): boolean {
  const paired = (quote: string): boolean => value.includes(quote) && value.split(quote).length % 2 === 1;

  // In a password a quote is literal, unless a pair encloses the whole of it.
  return /^\$?["']/.test(value) || (value.includes('@') ? /:["']/.test(value) && /["']@/.test(value) : paired('"') || paired('\''));
}

/** An env file's `NAME=value`, where spaces, `;` and `&` need no quotes and spaces may surround the `=`. */
function readEnvFileLine(cursor: Cursor): Word | undefined {
  const { line } = cursor;
  const [, lead = '', name, rest = ''] = cursor.peek(/([ \t]*([a-z_]\w*)[ \t]*=(?:[ \t]+(?![ \t]|#|\w+=))?)(.*)/iy) ?? [];
  const [value = ''] = rest.split(/[ \t]#/, 1);

  if (!name) {
    return undefined;
  }
  cursor.advance(lead.length);
  const isShell = hasShellQuotes(value) || MORE_THAN_A_VALUE.test(value);

  return toWord([text(`${ name }=`), ...isShell ? readWord(cursor) : readRestOfLine(cursor)], line);
}

function refuseCutValue(cursor: Cursor, word: Word): void {
  if (setsProxyVariable(word.source) && cursor.peek(CUT_VALUE) && !/["']/.test(cursor.text.charAt(cursor.offset - 1))) {
    throw new ReadError('A shell ends this value early, at one of ; & | < > ( ). Put the whole value in single quotes.', cursor.line);
  }
}

function readHereDocumentBody(cursor: Cursor, delimiter: string): Word {
  const { line } = cursor;
  const name = delimiter.replace(/['"\\]/g, '');
  let body = '';

  for (let next = cursor.take(/[^\n]*\n?/y)?.[0]; next && next.trim() !== name; next = cursor.take(/[^\n]*\n?/y)?.[0]) {
    body += next;
  }

  return toWord(name === delimiter ? readHereDocument(body) : [text(body)], line);
}

/** The commands of one line, with the lines that continue it. */
function readLine(cursor: Cursor): Command[] {
  const commands: Command[] = [];
  const waiting: [Command, string][] = [];
  const first = readEnvFileLine(cursor);
  let command: Command = { words: first ? [first] : [], end: '' };

  while (commands.at(-1)?.end !== '\n') {
    const last = command.words.at(-1);

    if (last) {
      refuseCutValue(cursor, last);
    }
    cursor.skipAll(BETWEEN_WORDS);
    const delimiter = cursor.take(/<<-?[ \t]*([^\s;&|<>]*)/y)?.[1];
    const end = cursor.done ? '\n' : cursor.take(/&&|\|\||;;|[\n;&|()]/y)?.[0];
    const { line } = cursor;

    if (delimiter) {
      waiting.push([command, delimiter]);
    }
    if (end) {
      commands.push(Object.assign(command, { end }));
      command = { words: [], end: '' };
    } else if (delimiter === undefined) {
      command.words.push(toWord(readWord(cursor), line));
    }
  }
  for (const [owner, delimiter] of waiting) {
    owner.hereDocument = readHereDocumentBody(cursor, delimiter);
  }

  return commands;
}

/** Splits a shell script or an env file into simple commands. */
export function* shellCommands(script: string, firstLine: number): Generator<Command> {
  const cursor = new Cursor(script, firstLine);

  for (cursor.take(/\s*/y); !cursor.done; cursor.take(/\s*/y)) {
    yield* readLine(cursor);
  }
}

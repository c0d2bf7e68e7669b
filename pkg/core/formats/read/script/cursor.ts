import { MOST, overLimitOf } from '../limits';
import { ReadError } from '../read-error';

/** A position in text that knows its line. Patterns must be sticky (`y`). */
export class Cursor {
  offset = 0;

  constructor(readonly text: string, public line: number = 1, private readonly used: { tokens: number } = { tokens: 0 }) {}

  /** A cursor on another text, whose tokens count towards the same limit. */
  inner(text: string, line: number): Cursor {
    return new Cursor(text, line, this.used);
  }

  get done(): boolean {
    return this.offset >= this.text.length;
  }

  /** The tokens before here are no longer kept, so they stop counting towards the limit. Returns the line. */
  startStatement(): number {
    this.used.tokens = 0;

    return this.line;
  }

  peek(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.offset;

    return pattern.exec(this.text) ?? undefined;
  }

  take(pattern: RegExp): RegExpExecArray | undefined {
    const match = this.peek(pattern);

    if (match) {
      this.advance(match[0].length);
    }

    return match;
  }

  /** Moves past as many matches as follow one another. */
  skipAll(pattern: RegExp): void {
    for (let match = this.peek(pattern); match; match = this.peek(pattern)) {
      this.advance(match[0].length);
    }
  }

  advance(length: number): string {
    const passed = this.text.slice(this.offset, this.offset + length);

    if (++this.used.tokens > MOST.tokens) {
      throw new ReadError(overLimitOf('The text here', MOST.tokens, 'words and symbols'), this.line);
    }
    for (let index = passed.indexOf('\n'); index !== -1; index = passed.indexOf('\n', index + 1)) {
      this.line++;
    }
    this.offset += passed.length;

    return passed;
  }

  /** Moves past the bracket that closes one already passed, or to the end of the text. */
  skipToClosing(open: string, close: string): void {
    let depth = 1;
    let end = this.offset;

    for (; end < this.text.length && depth > 0; end++) {
      depth += Number(this.text[end] === open) - Number(this.text[end] === close);
    }
    this.advance(end - this.offset);
  }

  since(offset: number): string {
    return this.text.slice(offset, this.offset);
  }
}

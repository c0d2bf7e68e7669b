/** Text that cannot be read with certainty. The message names the cause and the line, and never quotes a value. */
export class ReadError extends Error {
  /** Counted from 1. Absent when the cause is the text as a whole. */
  readonly line?: number;

  constructor(cause: string, line?: number) {
    super(line === undefined ? cause : atLine(line, cause));
    this.name = 'ReadError';
    this.line = line;
  }
}

export function atLine(line: number, message: string): string {
  return `Line ${ line }: ${ message }`;
}

export function lineAt(text: string, offset: number): number {
  let line = 1;

  for (let index = text.indexOf('\n'); index !== -1 && index < offset; index = text.indexOf('\n', index + 1)) {
    line++;
  }

  return line;
}

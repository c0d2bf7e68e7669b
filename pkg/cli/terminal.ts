import { styleText } from 'node:util';
import { spellOutUnprintable } from '../core/text';

/** Text for one line. Control characters from a file could otherwise redraw the terminal or forge a line. */
export const printable = spellOutUnprintable;

/** As `printable`, but the line breaks stay. JSON keeps its meaning. */
export function printableLines(text: string): string {
  return text.split('\n').map(printable).join('\n');
}

export type Colour = 'red' | 'yellow' | 'green' | 'cyan' | 'bold';

export function coloured(colour: Colour, text: string): string {
  return process.stdout.isTTY && process.stderr.isTTY && process.stdout.hasColors() ? styleText(colour, text) : text;
}

export function joinLines(lines: string[]): string {
  return lines.map((line) => `${ line }\n`).join('');
}

export function warn(message: string): void {
  process.stderr.write(`proxy-assistant: ${ printable(message) }\n`);
}

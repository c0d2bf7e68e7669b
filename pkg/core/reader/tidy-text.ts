import { atLine, lineAt } from './read-error';

/** A quoted string in which a word processor has curled a quote; or else a straight one, which is matched only to be passed over. */
const QUOTED = new RegExp([
  /(?<=^|[\s=:,[{(])(?:[“”„]([^"“”„\n]*)["“”]|"([^"“”„\n]*)[“”](?=[ \t]*$))(?=$|[\s;,:)\]}])/,
  /(?<=^|[\s=:,[{(])[‘’‚]([^'‘’\n]*)['‘’](?=$|[\s;,:)\]}])/,
  /"[^"\\\n]*(?:\\.[^"\\\n]*){0,4096}"?|'[^'\n]*'|(?<=^|\s)#.*/,
].map((pattern) => pattern.source).join('|'), 'gm');

/** A code fence, or the prompt of a shell, PowerShell or cmd.exe. */
const DECORATION = /^(?:```\w*[ \t]*$|\$ |(?:PS )?[A-Z]:\\[^>\n]{0,260}> ?|PS> )/gm;

/** Undoes what copying through mail, a web page or Windows does to text. Line numbers stay as they were. */
export function tidyText(source: string): { text: string; notes: string[] } {
  const notes: string[] = [];
  const plain = source
    .replace(/\r\n?/g, '\n')
    .replace(/^[\uFEFF\u200B]+/gm, '')
    .replace(/^[ \u00A0]+|(?<=\b(?:export|setx?))\u00A0/gm, (spaces) => ' '.repeat(spaces.length))
    .replace(DECORATION, '');

  if (!/[“”„‘’‚]/.test(plain)) {
    return { text: plain, notes };
  }
  const text = plain.replace(QUOTED, (match, opened?: string, closed?: string, single?: string, offset: number = 0) => {
    if ((opened ?? closed ?? single) === undefined) {
      return match;
    }
    if (notes.length === 0) {
      notes.push(atLine(lineAt(plain, offset), 'curly quotes are read as straight ones. Retype them before using this text anywhere else.'));
    }

    return single === undefined ? `"${ opened ?? closed }"` : `'${ single }'`;
  });

  return { text, notes };
}

import { atLine, lineAt } from './read-error';

/** A quoted string in which a word processor has curled a quote; or else a straight one, which is matched only to be passed over. */
const QUOTED = new RegExp([
  /(?<=^|[\s=:,[{(])(?:[“”„]([^"“”„\n]*)["“”]|"([^"“”„\n]*)[“”](?=[ \t]*$))(?=$|[\s;,:)\]}])/,
  /(?<=^|[\s=:,[{(])[‘’‚]([^'‘’\n]*)['‘’](?=$|[\s;,:)\]}])/,
  /"[^"\\\n]*(?:\\.[^"\\\n]*){0,4096}"?|'[^'\n]*'|(?<=^|\s)#.*/,
].map((pattern) => pattern.source).join('|'), 'gm');

const CODE_FENCE = /^```\w*[ \t]*$/gm;

/** The prompt of a shell, PowerShell or cmd.exe. */
const PROMPT = /^(?:\$ |[\w.-]{1,32}@[\w.-]{1,64}:[~/]\S{0,256}[#$>] |\[[\w.-]{1,32}@[^\]\n]{1,256}\][#$] |(?:PS )?[A-Z]:\\[^>\n]{0,260}> ?|PS> )/gm;

/** Only a transcript, which starts with a prompt, has them. Elsewhere the same characters may be inside a value. */
function withoutPrompts(text: string): string {
  return text.search(PROMPT) === text.search(/^[^#\s]/m) ? text.replace(PROMPT, '') : text;
}

/** Undoes what copying through mail, a web page or Windows does to text. Line numbers stay as they were. */
export function tidyText(source: string): { text: string; notes: string[] } {
  const notes: string[] = [];
  const plain = withoutPrompts(source
    .replace(/\r\n?/g, '\n')
    .replace(/^[\uFEFF\u200B]+/gm, '')
    .replace(/^[ \u00A0]+|(?<=\b(?:export|setx?))\u00A0/gm, (spaces) => ' '.repeat(spaces.length))
    .replace(CODE_FENCE, ''));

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

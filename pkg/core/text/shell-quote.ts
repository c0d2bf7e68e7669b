/** One word for a POSIX shell, whatever the text contains. A shell cannot keep a NUL, so that is dropped. */
export function shellQuote(text: string): string {
  return `'${ text.replaceAll('\0', '').replaceAll('\'', `'"'"'`) }'`;
}

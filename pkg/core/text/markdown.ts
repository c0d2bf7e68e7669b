/** Text for one line or table cell of Markdown, where it can start no link, HTML, emphasis or block. */
export function markdownText(text: string): string {
  return text
    .replace(/[\p{Cc}\u2028\u2029]+/gu, ' ')
    .trim()
    // An underscore inside a word is no emphasis, and NO_PROXY should stay searchable.
    .replace(/[\\`*[\]<>|~&$]|(?<![a-z\d])_|_(?![a-z\d])|^[#+=-]/gi, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

/** A table with no final line break. Cells are plain text: they are escaped here. */
export function markdownTable(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${ cells.join(' | ') } |`;

  return [header.map(markdownText), header.map(() => '---'), ...rows.map((row) => row.map(markdownText))].map(line).join('\n');
}

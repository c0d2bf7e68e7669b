import Papa from 'papaparse';

/** A spreadsheet runs a cell that starts with one of these, even after white space or in its full-width form. */
const FORMULA_START = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

/** CSV in which every cell stays text: one that a spreadsheet would run gets a leading apostrophe. */
export function toCsv(rows: string[][]): string {
  return `${ Papa.unparse(rows, { escapeFormulae: FORMULA_START, quotes: true }) }\r\n`;
}

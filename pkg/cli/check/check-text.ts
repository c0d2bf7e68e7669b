import { counted } from '../../core/text/wording';
import { findingLines, SEVERITIES } from '../finding-lines';
import { coloured, joinLines, printable } from '../terminal';
import { titleOf, type Result } from './result';

function resultLines(result: Result): string[] {
  const title = coloured('bold', printable(titleOf(result)));
  const lines = [...findingLines(result.findings), ...result.notes.map((note) => `  note     ${ printable(note) }`)];

  return [result.findings.length > 0 ? title : `${ title }: no findings`, ...lines, ...lines.length > 0 ? [''] : []];
}

export function checkText(results: Result[], unreadFiles: number): string {
  const findings = results.flatMap((result) => result.findings);
  const counts = SEVERITIES.map((severity) => counted(findings.filter((finding) => finding.severity === severity).length, severity)).join(', ');
  const summary = [
    ...findings.length > 0 ? [`${ counts }.`] : [],
    ...unreadFiles > 0 && results.length > 0 ? [`${ counted(unreadFiles, 'file') } could not be read.`] : [],
  ];

  return joinLines([...results.flatMap(resultLines), ...summary]);
}

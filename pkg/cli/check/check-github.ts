import path from 'node:path';
import type { Severity } from '../../core/model';
import { counted } from '../../core/text';
import { UNREADABLE } from '../directives';
import { joinLines, printable } from '../terminal';
import { summaryLines, type Outcome } from './check-text';
import type { LocatedFinding, Result } from './result';

const COMMANDS: Record<Severity, string> = { error: 'error', warning: 'warning', hint: 'notice' };

/** From the root of the repository, with forward slashes, which is how GitHub finds a file. */
export function repositoryPath(file: string): string {
  return path.relative(process.env.GITHUB_WORKSPACE ?? '.', file).replaceAll(path.sep, '/');
}

/** Says which cluster is meant, where a file has several. */
export function messageFor({ name }: Result, { message }: LocatedFinding): string {
  return name ? `${ name }: ${ message }` : message;
}

const escapeData = (text: string): string => printable(text).replaceAll('%', '%25');
const escapeProperty = (text: string): string => escapeData(text).replaceAll(':', '%3A').replaceAll(',', '%2C');

function annotation(severity: Severity, code: string, message: string, { file, line = 1, column }: { file: string; line?: number; column?: number }): string {
  const properties = [`file=${ escapeProperty(repositoryPath(file)) }`, `line=${ line }`, ...column ? [`col=${ column }`] : [], `title=${ code }`];

  return `::${ COMMANDS[severity] } ${ properties.join(',') }::${ escapeData(message) }`;
}

/** Workflow commands, which GitHub Actions shows on the lines of a pull request. */
export function checkGithub(outcome: Outcome): string {
  return joinLines([
    ...outcome.results.flatMap((result) => result.findings.map((finding) => annotation(finding.severity, finding.code, messageFor(result, finding), finding))),
    ...outcome.unread.map((unread) => annotation('error', UNREADABLE, unread.message, unread)),
    `Checked ${ counted(outcome.results.length, 'set') } of proxy settings.`,
    ...summaryLines(outcome),
  ]);
}

import { envEntries, isProxyVariable } from '../../core/model';
import { printableLines } from '../terminal';
import type { Outcome } from './check-text';
import type { Result } from './result';

function corrected({ input, findings }: Result): object {
  return { env: envEntries(input.env).filter(({ name }) => isProxyVariable(name)), serverUrl: input.serverUrl, findings };
}

export function checkJson({ results, fixed, unread, skipped }: Outcome): string {
  return printableLines(`${ JSON.stringify({
    version: 1,
    findings: results.flatMap((result) => result.findings),
    results: results.map(({ file, name, format, consumer, notes, findings, waived }, index) => (
      { file, name, format, consumer, notes, findings, waived, fixed: fixed?.[index] && corrected(fixed[index]) }
    )),
    unread,
    skipped,
  }, null, 2) }\n`);
}

import { applyFixes } from '../../core/check/apply-fixes';
import { envEntries, isProxyVariable } from '../../core/model/env';
import { readConfig } from '../../core/formats/read/read-config';
import { CONFIG_LIMIT } from '../../core/model/limits';
import { EXIT, hasError, UsageError, type ExitStatus } from '../exit-status';
import { fileLabel, readFile, refuseSecondStandardInput } from '../read-file';
import { printableLines, warn } from '../terminal';
import { checkText } from './check-text';
import { fixedText } from './fixed-text';
import { withInput, type Result } from './result';

export interface CheckOptions {
  serverUrl?: string;
  rancherVersion?: string;
  json?: boolean;
  fix?: boolean;
}

interface Unread {
  file: string;
  message: string;
}

/** A file that cannot be read does not keep the others from being checked. */
async function checkFiles(files: string[], { serverUrl, rancherVersion }: CheckOptions): Promise<{ results: Result[]; unread: Unread[] }> {
  const given = { ...serverUrl !== undefined && { serverUrl }, ...rancherVersion && { rancherVersion } };
  const results: Result[] = [];
  const unread: Unread[] = [];

  for (const file of files) {
    try {
      for (const { name, format, notes, input } of await readFile(file, CONFIG_LIMIT, readConfig)) {
        results.push(withInput({ file: fileLabel(file), name, format, notes }, { ...input, ...given }));
      }
    } catch (error) {
      if (!(error instanceof UsageError)) {
        throw error;
      }
      warn(error.message);
      unread.push({ file: fileLabel(file), message: error.message });
    }
  }

  return { results, unread };
}

function checkJson(results: Result[], unread: Unread[], fixed?: Result[]): string {
  const corrected = ({ input, findings }: Result): object => ({
    env: envEntries(input.env).filter(({ name }) => isProxyVariable(name)),
    serverUrl: input.serverUrl,
    findings,
  });

  return printableLines(`${ JSON.stringify({
    version: 1,
    findings: results.flatMap((result) => result.findings),
    results: results.map(({ file, name, format, notes, findings }, index) => (
      { file, name, format, notes, findings, fixed: fixed?.[index] && corrected(fixed[index]) }
    )),
    unread,
  }, null, 2) }\n`);
}

/** The exit status is that of the files as they are, even with `--fix`, which changes none of them. */
export async function check(files: string[], options: CheckOptions): Promise<ExitStatus> {
  refuseSecondStandardInput(files);
  const { results, unread } = await checkFiles(files, options);
  const fixed = options.fix ? results.map((result) => withInput(result, applyFixes(result.input))) : undefined;

  if (options.json) {
    process.stdout.write(checkJson(results, unread, fixed));
  } else if (fixed) {
    const remaining = fixed.filter(({ findings, notes }) => findings.length + notes.length > 0);

    process.stdout.write(fixedText(fixed));
    process.stderr.write(remaining.length > 0 ? `After the fixes:\n${ checkText(remaining, unread.length) }` : '');
  } else {
    process.stdout.write(checkText(results, unread.length));
  }
  if (unread.length > 0) {
    return EXIT.notUnderstood;
  }

  return results.some(({ findings }) => hasError(findings)) ? EXIT.problems : EXIT.ok;
}

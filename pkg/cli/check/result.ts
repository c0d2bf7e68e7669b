import { checkConfig } from '../../core/check/check-config';
import type { Finding, ProxyInput } from '../../core/model/types';
import type { Format } from '../../core/formats/read/types';

/** One cluster's settings in one file, and what is wrong with them. */
export interface Result {
  file: string;
  name?: string;
  format: Format;
  notes: string[];
  /** Holds the password. */
  input: ProxyInput;
  findings: Finding[];
}

export function withInput(result: Omit<Result, 'input' | 'findings'>, input: ProxyInput): Result {
  return { ...result, input, findings: checkConfig(input) };
}

export function titleOf({ file, name }: Result): string {
  return name ? `${ file } (${ name })` : file;
}

import { envEntries, isReference } from '../../core/model/env';
import { exportConfig, type ExportFormat } from '../../core/formats/write/export-config';
import type { Format } from '../../core/formats/read/types';
import { printable } from '../terminal';
import { titleOf, type Result } from './result';

const SAME_FORMAT: Partial<Record<Format, ExportFormat>> = { cluster: 'cluster-yaml', terraform: 'terraform', 'helm-values': 'helm-values' };

function formatFor({ format, input }: Result): ExportFormat {
  // An env file can hold no reference, and cannot spell out a control character.
  const needsYaml = envEntries(input.env).some((entry) => isReference(entry) || printable(entry.value) !== entry.value);

  return SAME_FORMAT[format] ?? (needsYaml ? 'cluster-yaml' : 'env-file');
}

function documentOf(result: Result, format: ExportFormat): string {
  const { serverUrl } = result.input;
  const { text } = exportConfig(result, format, { includePassword: true });

  return serverUrl ? `# Rancher's server-url: ${ printable(serverUrl) }\n${ text }` : text;
}

/** The corrected variables, passwords included. Several sets become YAML documents, which stay apart when they are read back. */
export function fixedText(results: Result[]): string {
  return results
    .map((result) => results.length === 1 ? documentOf(result, formatFor(result)) : `---\n# ${ printable(titleOf(result)) }\n${ documentOf(result, 'cluster-yaml') }`)
    .join('');
}

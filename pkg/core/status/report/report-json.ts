import type { SupportReport } from './support-report';

const ROW_LISTS = ['nodes', 'workloads'];

function formatField(name: string, value: unknown): string {
  return ROW_LISTS.includes(name) && Array.isArray(value) && value.length
    ? `[\n${ value.map((row) => `    ${ JSON.stringify(row) }`).join(',\n') }\n  ]`
    : JSON.stringify(value, null, 2).replaceAll('\n', '\n  ');
}

/** Indented, but with each row on one line: that suits grep, and keeps a large cluster's report a third of the size. */
export function reportJson(report: SupportReport): string {
  const fields = Object.entries(report).filter(([, value]) => value !== undefined);

  return `{\n${ fields.map(([name, value]) => `  ${ JSON.stringify(name) }: ${ formatField(name, value) }`).join(',\n') }\n}\n`;
}

import type { Labels } from './types';

/** Splits on commas that are outside brackets and quotes. */
export const splitTerms = (text: string): string[] => (text.match(/(?:"[^"]*"|\([^)]*\)|[^,])+/g) ?? []).map((term) => term.trim());

/** Follows a path such as `spec.nodeName` or `metadata.labels[a.b/c]`. */
export function valueAt(object: unknown, path: string): unknown {
  const keys = [...path.matchAll(/\[([^\]]*)\]|[^.[]+/g)].map(([key, bracketed]) => bracketed ?? key);

  return keys.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], object);
}

function labelTest(term: string): (labels: Labels) => boolean {
  const [, absent, key = '', operator, operand = ''] = term.match(/^(!?)\s*([\w./-]+)\s*(?:(==?|!=|\sin\b|\snotin\b)\s*([\w.-]*|\([\w.,\s-]*\)))?$/) ?? [];
  const values = operand.replace(/[()\s]/g, '').split(',');

  if (!key || operand.startsWith('(') !== /in/.test(operator ?? '')) {
    throw new SyntaxError(`unable to parse requirement: ${ term }`);
  }
  if (!operator) {
    return (labels) => (key in labels) !== !!absent;
  }
  const negated = /!|not/.test(operator);

  return (labels) => (key in labels && values.includes(labels[key]!)) !== negated;
}

/** Compiles a Kubernetes label selector. Throws a SyntaxError if it is not one. */
export function labelSelector(selector: string): (labels?: Labels) => boolean {
  const tests = splitTerms(selector).map(labelTest);

  return (labels = {}) => tests.every((test) => test(labels));
}

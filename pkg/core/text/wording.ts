const MOST_LISTED = 6;

/** `a, b and c`, or `a, b, c, d, e and 7 more`. */
export function listOf(names: string[]): string {
  const shown = names.length > MOST_LISTED ? [...names.slice(0, MOST_LISTED - 1), `${ names.length - MOST_LISTED + 1 } more`] : names;

  return shown.length > 1 ? `${ shown.slice(0, -1).join(', ') } and ${ shown.at(-1) }` : shown.join('');
}

export function plural(count: number, one: string, many: string = `${ one }s`): string {
  return count === 1 ? one : many;
}

/** `1 node`, `5,000 nodes`. */
export function counted(count: number, one: string, many?: string): string {
  return `${ count.toLocaleString('en-US') } ${ plural(count, one, many) }`;
}

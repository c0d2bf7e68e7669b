const MOST_LISTED = 4;

export function listOf(names: string[]): string {
  const shown = names.length > MOST_LISTED ? [...names.slice(0, MOST_LISTED - 1), `${ names.length - MOST_LISTED + 1 } more`] : names;

  return shown.length > 1 ? `${ shown.slice(0, -1).join(', ') } and ${ shown.at(-1) }` : shown.join('');
}

export function counted(count: number, noun: string): string {
  return `${ count.toLocaleString('en-US') } ${ noun }${ count === 1 ? '' : 's' }`;
}

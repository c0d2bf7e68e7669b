import fs from 'node:fs';

/** What real clients did, as docs/routing.md describes. */
export function recordings(name: string) {
  return fs.readFileSync(new URL(`../../../fixtures/${ name }.jsonl`, import.meta.url), 'utf8').trim().split('\n').map((line) => JSON.parse(line));
}

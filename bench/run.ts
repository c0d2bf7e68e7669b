// Runs each bench/*.bench.ts, or those named as arguments, and prints a Markdown table for each.
import fs from 'node:fs';
import os from 'node:os';
import type { Measurement } from './measurement';

const SUFFIX = '.bench.ts';

function tableRow({ name, value, unit, target, detail = '' }: Measurement): string {
  const outcome = target === undefined ? '' : `${ target } ${ unit }: ${ value <= target ? 'met' : 'MISSED' }`;

  return `| ${ name } | ${ Number(value.toPrecision(3)) } ${ unit } | ${ outcome } | ${ detail } |`;
}

const available = fs.readdirSync(import.meta.dirname).filter((file) => file.endsWith(SUFFIX)).map((file) => file.slice(0, -SUFFIX.length));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : available;
const unknown = chosen.filter((name) => !available.includes(name));

if (unknown.length) {
  console.error(`No benchmark is named ${ unknown.join(', ') }. There are: ${ available.join(', ') }.`);
  process.exit(2);
}

console.log(`${ os.availableParallelism() } cores (${ os.cpus()[0]?.model }), ${ Math.round(os.totalmem() / 2 ** 30) } GiB, Node ${ process.version }`);
for (const name of chosen) {
  const { default: measure } = await import(`./${ name }${ SUFFIX }`) as { default: () => Promise<Measurement[]> };
  const rows = (await measure()).map(tableRow);

  console.log([`\n## ${ name }\n`, '| Measure | Result | Target | Detail |', '|---|---|---|---|', ...rows].join('\n'));
}

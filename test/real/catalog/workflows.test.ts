import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import manifest from '~/package.json';
import { ROOT } from '~/scripts/project';
import { condaPrograms } from '~/scripts/setup/programs';

const folder = path.join(ROOT, '.github/workflows');

it.each(fs.readdirSync(folder))('%s is clean under actionlint and runs only scripts that exist', (name) => {
  const bin = condaPrograms('actionlint=1.7.12', 'shellcheck=0.11.0');
  const file = path.join(folder, name);
  const lint = spawnSync(path.join(bin, 'actionlint'), ['-shellcheck', path.join(bin, 'shellcheck'), file], { cwd: ROOT, encoding: 'utf8' });
  const scripts = [...fs.readFileSync(file, 'utf8').matchAll(/npm run ([\w:]+)/g)].map((match) => match[1]);

  expect(lint).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(Object.keys(manifest.scripts)).toEqual(expect.arrayContaining(scripts));
});

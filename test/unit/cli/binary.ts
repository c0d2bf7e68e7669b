import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { CACHE, ROOT } from '~/scripts/project';

/** Builds the command line for one test file, in a folder that is also its working directory. */
export function useBinary() {
  // Inside the project, where the build finds its dependencies.
  fs.mkdirSync(CACHE, { recursive: true });
  const folder = fs.mkdtempSync(path.join(CACHE, 'cli-'));
  const binary = path.join(folder, 'cli.js');

  beforeAll(() => {
    execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build-library.ts', '--no-types', '--output', folder], { cwd: ROOT });
  }, 120_000);
  afterAll(() => fs.rmSync(folder, { recursive: true }));

  const spawn = (program, args, input) => spawnSync(program, args, { cwd: folder, input, encoding: 'utf8', maxBuffer: 2 ** 28 });

  return {
    binary,
    folder,
    run: (args, input = '') => spawn(binary, args, input),
    /** In the script, "$0" is the binary. */
    sh: (script) => spawn('sh', ['-c', script, binary], ''),
    write(name, content) {
      fs.writeFileSync(path.join(folder, name), typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));

      return name;
    },
  };
}

export const sample = (file) => path.join(ROOT, 'test/fixtures/configs', file);

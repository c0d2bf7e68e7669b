// npm runs this before `npm pack`, when it installs from a git URL, and after every install in a clone.
// The clone may have no node_modules yet, so it is plain JavaScript.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';

const root = path.resolve(import.meta.dirname, '../..');

/** Output goes to standard error, because programs read what `npm pack` prints. */
const run = (command) => execSync(command, { cwd: root, stdio: ['ignore', 2, 2], env: { ...process.env, CYPRESS_INSTALL_BINARY: '0' } });

// `npm ci` in the clone itself makes no package. Returning here also ends the recursion through the `npm ci` below.
const isOwnInstall = process.env.npm_command === 'ci' && process.env.npm_config_local_prefix === root;

if (!isOwnInstall) {
  if (!existsSync(path.join(root, 'node_modules/rollup-plugin-dts'))) {
    // The outer command's flags reach this one through the environment.
    run('npm ci --include=dev --dry-run=false --global=false --loglevel=error');
  }
  run('node --import tsx scripts/build-library.ts');
}

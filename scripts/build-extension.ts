// Stands in for the shell's build-pkg.sh, which takes a top-level shell/ to be Rancher's own.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import manifest from '../pkg/proxy-assistant/package.json';
import { ROOT, VUE_CLI } from './project';

/** Every dashboard page load pays for the entry file. */
const ENTRY_LIMIT_BYTES = 25 * 1024;

const id = `${ manifest.name }-${ manifest.version }`;
const source = path.join(ROOT, 'pkg', manifest.name);
const output = path.join(ROOT, 'dist-pkg', id);
const shell = path.join(ROOT, 'node_modules/@rancher/shell');
const shellLink = path.join(source, '.shell');

function node(...args: string[]): void {
  execFileSync(process.execPath, args, { cwd: source, stdio: 'inherit', env: { ...process.env, NODE_ENV: 'production' } });
}

console.log('Building the extension…');
fs.rmSync(path.dirname(output), { recursive: true, force: true });
fs.rmSync(shellLink, { force: true });
fs.symlinkSync(shell, shellLink);
try {
  node(VUE_CLI, 'build', 'index.ts', '--target', 'lib', '--formats', 'umd-min', '--name', id, '--filename', id, '--dest', output, '--silent');
  fs.copyFileSync(path.join(source, 'package.json'), path.join(output, 'package.json'));
  node(path.join(shell, 'scripts/pkgfile.js'), path.join(output, 'package.json'));
} finally {
  fs.rmSync(shellLink);
}

const { size } = fs.statSync(path.join(output, `${ id }.umd.min.js`));

if (size >= ENTRY_LIMIT_BYTES) {
  throw new Error(`The entry file is ${ size } bytes, over the limit of ${ ENTRY_LIMIT_BYTES }. Load the new code with import().`);
}
console.log(`Built dist-pkg/${ id }; the entry file is ${ (size / 1024).toFixed(1) } KiB.`);

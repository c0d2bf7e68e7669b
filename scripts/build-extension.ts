// Stands in for the shell's build-pkg.sh, which takes a top-level shell/ to be Rancher's own.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import manifest from '../pkg/proxy-assistant/package.json';
import { ROOT, VUE_CLI } from './project';

/** Every dashboard page load pays for the entry file. */
const ENTRY_LIMIT_BYTES = 25 * 1024;

const SOURCE_FOLDERS = ['pkg/core', 'pkg/client', 'pkg/proxy-assistant', 'shell'];
const BUILD_FILES = ['package-lock.json', 'tsconfig.json', 'scripts/build-extension.ts'];

const id = `${ manifest.name }-${ manifest.version }`;
const source = path.join(ROOT, 'pkg', manifest.name);
const output = path.join(ROOT, 'dist-pkg', id);
const stamp = path.join(ROOT, 'dist-pkg/.sources');
const shell = path.join(ROOT, 'node_modules/@rancher/shell');
const shellLink = path.join(source, '.shell');

function node(...args: string[]): void {
  execFileSync(process.execPath, args, { cwd: source, stdio: 'inherit', env: { ...process.env, NODE_ENV: 'production' } });
}

function sourcesDigest(): string {
  const inFolder = (folder: string): string[] => fs.readdirSync(path.join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => !name.startsWith('node_modules')) // webpack's cache
    .map((name) => path.join(folder, name));
  const files = [...SOURCE_FOLDERS.flatMap(inFolder), ...BUILD_FILES].filter((file) => fs.statSync(path.join(ROOT, file)).isFile()).sort();

  return files.reduce((hash, file) => hash.update(`${ file }\0`).update(fs.readFileSync(path.join(ROOT, file))), createHash('sha256')).digest('hex');
}

function build(): void {
  console.log('Building the extension…');
  fs.rmSync(path.dirname(output), { recursive: true, force: true });
  fs.symlinkSync(shell, shellLink);
  try {
    node(VUE_CLI, 'build', 'index.ts', '--target', 'lib', '--formats', 'umd-min', '--name', id, '--filename', id, '--dest', output, '--silent');
    fs.copyFileSync(path.join(source, 'package.json'), path.join(output, 'package.json'));
    node(path.join(shell, 'scripts/pkgfile.js'), path.join(output, 'package.json'));
  } finally {
    fs.rmSync(shellLink);
  }

  const { size } = fs.statSync(path.join(output, `${ id }.umd.min.js`));

  if (size >= ENTRY_LIMIT_BYTES && !process.env.QUICK_BUILD) {
    throw new Error(`The entry file is ${ size } bytes, over the limit of ${ ENTRY_LIMIT_BYTES }. Load the new code with import().`);
  }
  console.log(`Built dist-pkg/${ id }; the entry file is ${ (size / 1024).toFixed(1) } KiB.`);
}

// An interrupted build leaves the link behind.
fs.rmSync(shellLink, { force: true });
const digest = `${ sourcesDigest() }${ process.env.QUICK_BUILD ? '-quick' : '' }`;

if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === digest) {
  console.log(`dist-pkg/${ id } is up to date.`);
} else {
  build();
  fs.writeFileSync(stamp, digest);
}

// Runs before anything is installed, so it is plain JavaScript and imports only Node's own modules.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

const root = path.resolve(import.meta.dirname, '../..');
const readJson = (file) => JSON.parse(readFileSync(path.join(root, file), 'utf8'));

function matchesLockfile() {
  const record = 'node_modules/.package-lock.json';

  if (!existsSync(path.join(root, record))) {
    return false;
  }
  const installed = readJson(record).packages;

  return Object.entries(readJson('package-lock.json').packages)
    .every(([folder, locked]) => !folder || locked.optional || installed[folder]?.version === locked.version);
}

if (!matchesLockfile()) {
  console.log('Installing dependencies (about a minute)…');
  // Cypress would download its binary, which fails behind most proxies. `allowScripts` stops that only on a recent npm.
  execSync('npm ci --include=dev --loglevel=error', { cwd: root, stdio: 'inherit', env: { ...process.env, CYPRESS_INSTALL_BINARY: '0' } });
}

import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../../../scripts/project';
import { condaPrograms } from '../../../scripts/setup/programs';
import type { ApiServer } from '../kubernetes/harness/api-server';

// Asynchronous, because the web server that these commands call runs in this process.
const run = promisify(execFile);

/** `npm run package`, on the bundle that the test run has already built. */
export function npmRunPackage(args: string[], env: object = {}) {
  return run(process.execPath, ['--import', 'tsx', 'scripts/catalog/build.ts', '--no-build', ...args], { cwd: ROOT, env: { ...process.env, ...env } });
}

/** A Helm that knows only the test's server, and leaves the developer's own repositories alone. */
export function helmFor(server: ApiServer, condaPackage: string) {
  const helm = path.join(condaPrograms(condaPackage), 'helm');
  const env = { HOME: path.join(server.folder, condaPackage), KUBECONFIG: server.kubeconfig() };

  return async (...args: string[]) => (await run(helm, args, { env })).stdout;
}

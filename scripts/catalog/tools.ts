import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { condaPrograms, debianProgram, findProgram } from '../setup/programs';

export interface Tools {
  helm: string;
  tar: string;
}

/** The Helm that Rancher 2.15 runs. */
export const HELM_PACKAGE = 'kubernetes-helm=4.2.0';

function findHelm(): string {
  if (!findProgram('helm') && !findProgram('micromamba')) {
    throw new Error('helm is not on the PATH. Install Helm 3 or 4 (https://helm.sh), or micromamba, with which this script gets its own.');
  }

  return findProgram('helm') ?? path.join(condaPrograms(HELM_PACKAGE), 'helm');
}

export function findTools(): Tools {
  return { helm: findHelm(), tar: debianProgram('tar') };
}

/** Silent unless it fails; the error then holds what the program said. */
export function runTool(program: string, ...args: string[]): void {
  // Without COPYFILE_DISABLE, tar on macOS adds a ._ file beside each of ours.
  execFileSync(program, args, { stdio: 'pipe', env: { ...process.env, COPYFILE_DISABLE: '1' } });
}

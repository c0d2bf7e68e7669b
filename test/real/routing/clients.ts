import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { condaPrograms, debianProgram } from '~/scripts/setup/programs';
import { buildGo } from '../go';

export interface RealClient {
  /** As `routeFor` names it, from the program's own version text. */
  name: string;
  file: string;
}

/** `debian`, or a conda-forge version. */
export function realCurl(version: string): RealClient {
  const file = version === 'debian' ? debianProgram('curl') : path.join(condaPrograms(`curl=${ version }`), 'curl');

  return { name: `curl${ execFileSync(file, ['--version'], { encoding: 'utf8' }).split(' ')[1] }`, file };
}

export function realGo(version: string): RealClient {
  const { file, builtWith } = buildGo(path.join(import.meta.dirname, 'probe.go'), version);

  return { name: builtWith, file };
}

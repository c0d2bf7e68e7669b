import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CACHE } from '~/scripts/project';
import { condaPrograms, debianProgram } from '~/scripts/setup/programs';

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

/** Builds probe.go with that release. Its go.mod names the release too, since that decides how URLs are parsed. */
export function realGo(version: string): RealClient {
  const go = path.join(condaPrograms(`go-nocgo=${ version }`), 'go');
  const folder = path.join(CACHE, 'go-probe', version);
  const env = { HOME: folder, GOCACHE: path.join(folder, 'cache'), GOTOOLCHAIN: 'local', GOPROXY: 'off', CGO_ENABLED: '0' };

  fs.mkdirSync(folder, { recursive: true });
  fs.copyFileSync(path.join(import.meta.dirname, 'probe.go'), path.join(folder, 'probe.go'));
  fs.writeFileSync(path.join(folder, 'go.mod'), `module probe\n\ngo ${ version.split('.', 2).join('.') }\n`);
  execFileSync(go, ['build', '-o', 'probe', '.'], { cwd: folder, env });

  return { name: execFileSync(go, ['version'], { encoding: 'utf8', env }).split(' ')[2]!, file: path.join(folder, 'probe') };
}

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CACHE } from '~/scripts/project';
import { condaPrograms } from '~/scripts/setup/programs';

/** The release that Rancher's agents are built with. */
const CURRENT_GO = '1.26';

export interface GoProgram {
  file: string;
  /** As Go names itself, such as `go1.26.3`. */
  builtWith: string;
}

/** Builds a program of one source file. Its go.mod names the release too, since that decides how URLs are parsed. */
export function buildGo(source: string, version: string = CURRENT_GO): GoProgram {
  const go = path.join(condaPrograms(`go-nocgo=${ version }`), 'go');
  const home = path.join(CACHE, 'go', version);
  const folder = path.join(home, path.basename(source, '.go'));
  const env = { HOME: home, GOCACHE: path.join(home, 'cache'), GOTOOLCHAIN: 'local', GOPROXY: 'off', CGO_ENABLED: '0' };

  fs.mkdirSync(folder, { recursive: true });
  fs.copyFileSync(source, path.join(folder, 'main.go'));
  fs.writeFileSync(path.join(folder, 'go.mod'), `module program\n\ngo ${ version.split('.', 2).join('.') }\n`);
  execFileSync(go, ['build', '-buildvcs=false', '-o', 'program', '.'], { cwd: folder, env });

  return { file: path.join(folder, 'program'), builtWith: execFileSync(go, ['env', 'GOVERSION'], { encoding: 'utf8', env }).trim() };
}

/** Builds and runs a program of one source file, and returns what it prints. */
export function runGo(source: string, stdin: string): string {
  return execFileSync(buildGo(source).file, { input: stdin, encoding: 'utf8', maxBuffer: 2 ** 28 });
}

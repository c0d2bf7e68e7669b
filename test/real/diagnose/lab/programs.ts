import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { CACHE } from '~/scripts/project';
import { condaPrograms, debianProgram, findProgram } from '~/scripts/setup/programs';

/** Where a program's package has another name. This Squid can inspect TLS, and this tinyproxy brings no service. */
const PACKAGES: Record<string, string> = { ip: 'iproute2', squid: 'squid-openssl', tinyproxy: 'tinyproxy-bin', nginx: 'nginx-light' };

/** Debian would start these on every address as it installs them, and again at each boot. */
const SERVICES = ['squid', 'nginx'];

/** A service that was there before is left as it is. */
export function program(name: string): string {
  if (!SERVICES.includes(name) || findProgram(name)) {
    return debianProgram(name, PACKAGES[name]);
  }
  // systemd and SysV init each heed one of these, and start nothing.
  Object.assign(process.env, { SYSTEMD_OFFLINE: '1', RUNLEVEL: '1' });
  const installed = debianProgram(name, PACKAGES[name]);

  execFileSync('/usr/sbin/update-rc.d', [name, 'disable']);

  return installed;
}

/** The folder that holds this release of curl. */
export function curlFolder(version: string): string {
  return condaPrograms(`curl=${ version }`);
}

export function goProgram(name: 'rancher' | 'client'): string {
  const output = path.join(CACHE, 'lab', name);

  execFileSync(path.join(condaPrograms('go-nocgo=1.26'), 'go'), ['build', '-buildvcs=false', '-o', output, `./${ name }`], {
    cwd: path.join(import.meta.dirname, 'go'),
    env: { ...process.env, CGO_ENABLED: '0', GOTOOLCHAIN: 'local', GOPROXY: 'off', GOCACHE: path.join(CACHE, 'lab', 'go-cache') },
  });

  return output;
}

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CACHE } from '~/scripts/project';

/** Unpacks a Debian package and the Python libraries that it needs into the cache, once. Installing it would enable its services. */
export function unpacked(name: string): string {
  const root = path.join(process.env.TOOLS_DIR ?? path.join(CACHE, 'tools'), `debian-${ name }`);
  const complete = path.join(root, '.complete');
  const script = `apt-cache show "$0" >/dev/null 2>&1 || apt-get update -qq
    apt-get download -qq "$0" $(apt-cache depends --recurse --important "$0" | grep '^python3-' | grep -v minimal)
    for package in *.deb; do dpkg-deb --extract "$package" . && rm "$package"; done`;

  if (!fs.existsSync(complete)) {
    fs.mkdirSync(root, { recursive: true });
    execFileSync('sh', ['-ec', script, name], { cwd: root, stdio: 'pipe' });
    fs.writeFileSync(complete, '');
  }

  return root;
}

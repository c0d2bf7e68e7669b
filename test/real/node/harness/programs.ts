import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { CACHE } from '~/scripts/project';

const PACKAGES = ['containerd', 'runc', 'busybox-static'];

/** Debian's packages, unpacked but not installed: this machine gets no container service. */
export function containerPrograms(): string {
  const folder = path.join(CACHE, 'tools', 'containerd');
  const complete = path.join(folder, '.complete');

  if (!fs.existsSync(complete)) {
    fs.rmSync(folder, { recursive: true, force: true });
    fs.mkdirSync(folder, { recursive: true });
    const download = `apt-get download -qq -o APT::Sandbox::User=root ${ PACKAGES.join(' ') }`;

    execFileSync('sh', ['-ec', `${ download } || { apt-get update -qq; ${ download }; }; for file in *.deb; do dpkg -x "$file" .; rm "$file"; done`], { cwd: folder, stdio: 'inherit' });
    fs.writeFileSync(complete, '');
  }

  return folder;
}

/** An archive of one BusyBox image under several names. Like the upgrader's image, it has `sh` and `chroot` but no curl. */
export function writeImage(file: string, names: string[]): void {
  const folder = `${ file }.parts`;
  const bin = path.join(folder, 'layer/bin');
  const busybox = ['bin', 'usr/bin'].map((place) => path.join(containerPrograms(), place, 'busybox')).find(fs.existsSync);

  fs.mkdirSync(bin, { recursive: true });
  fs.copyFileSync(busybox, path.join(bin, 'busybox'));
  ['sh', 'chroot', 'sleep'].forEach((name) => fs.symlinkSync('busybox', path.join(bin, name)));
  execFileSync('tar', ['-cf', 'layer.tar', '-C', 'layer', '.'], { cwd: folder });
  const digest = createHash('sha256').update(fs.readFileSync(path.join(folder, 'layer.tar'))).digest('hex');

  fs.writeFileSync(path.join(folder, 'config.json'), JSON.stringify({
    architecture: process.arch === 'x64' ? 'amd64' : process.arch,
    os: 'linux',
    config: { Cmd: ['/bin/sleep', '86400'], Env: ['PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin'] },
    rootfs: { type: 'layers', diff_ids: [`sha256:${ digest }`] },
  }));
  fs.writeFileSync(path.join(folder, 'manifest.json'), JSON.stringify([{ Config: 'config.json', RepoTags: names, Layers: ['layer.tar'] }]));
  execFileSync('tar', ['-cf', file, 'manifest.json', 'config.json', 'layer.tar'], { cwd: folder });
}

import fs from 'node:fs';
import path from 'node:path';

export interface Subtree {
  folder: string;
  /** How `boot.sh` mounts its hierarchy. */
  mount: string;
}

const lines = (file: string) => fs.readFileSync(file, 'utf8').trim().split('\n');

/** A new cgroup in each hierarchy that this machine has. The node sees nothing above them. */
export function createSubtrees(name: string): Subtree[] {
  const own = lines('/proc/self/cgroup').map((line) => line.split(':'));
  const mounts = lines('/proc/mounts').map((line) => line.split(' ')).filter(([, point, type]) => type.startsWith('cgroup') && point.startsWith('/sys/fs/cgroup'));

  return mounts.map(([, point, type, options]) => {
    const [, controllers, current] = own.find(([, list]) => (type === 'cgroup2' ? !list : options.split(',').includes(list.split(',')[0])));
    // In version 2, a cgroup that has processes cannot pass controllers on.
    const parent = type === 'cgroup2' ? point : path.join(point, current);
    const folder = path.join(parent, name);

    fs.mkdirSync(folder);
    if (controllers === 'cpuset') {
      ['cpuset.cpus', 'cpuset.mems'].forEach((file) => fs.writeFileSync(path.join(folder, file), fs.readFileSync(path.join(parent, file))));
    }

    return { folder, mount: `${ type }:${ controllers || 'rw' }:${ point }` };
  });
}

/** Fails while a process is still in it. */
export function removeSubtree(folder: string): void {
  if (fs.existsSync(folder)) {
    fs.readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory()).forEach(({ name }) => removeSubtree(path.join(folder, name)));
    fs.rmdirSync(folder);
  }
}

import type { Role } from '../access/roles';
import type { SandboxOptions } from '../options';
import { BUILT_IN_KINDS, MANAGEMENT_API, RANCHER_KINDS, SETTING } from '../store/kinds';
import { ObjectStore } from '../store/object-store';
import { defaultSettings, settingObject } from './settings';

export const USER_ID = 'user-sandbox';

/** The state of the Rancher server, which the APIs read and the controllers write. */
export class Rancher {
  readonly local = new ObjectStore([...BUILT_IN_KINDS, ...RANCHER_KINDS]);
  /** By management cluster id, `local` included. */
  readonly stores = new Map([['local', this.local]]);
  readonly version: string;
  role: Role;

  constructor(readonly options: SandboxOptions) {
    this.version = options.rancherVersion ?? process.env.RANCHER_VERSION ?? 'v2.15.0';
    this.role = options.role ?? 'admin';

    Object.entries({ ...defaultSettings(this.version), ...options.settings }).forEach(([name, value]) => this.setSetting(name, value));
    this.setTheme(options.theme ?? 'light');
    this.local.put({ apiVersion: MANAGEMENT_API, kind: 'User', metadata: { name: USER_ID }, username: 'sandbox', principalIds: [`local://${ USER_ID }`] });
    this.local.put({ apiVersion: MANAGEMENT_API, kind: 'NodeDriver', metadata: { name: 'digitalocean' }, spec: { active: true, builtin: true, displayName: 'digitalocean' } });
    for (const name of ['fleet-default', 'fleet-local']) {
      this.local.put({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });
      this.local.put({ apiVersion: MANAGEMENT_API, kind: 'FleetWorkspace', metadata: { name } });
    }
  }

  setting(name: string): string {
    const setting = this.local.get(SETTING, name);

    return String(setting?.value || setting?.default || '');
  }

  setSetting(name: string, value: string): void {
    this.local.put(settingObject(name, value));
  }

  setTheme(theme: 'light' | 'dark'): void {
    this.local.put({ apiVersion: 'v1', kind: 'UserPreference', metadata: { name: USER_ID }, data: { theme: `ui-${ theme }` } });
  }
}

import type { Role } from './access/roles';

export interface SandboxOptions {
  /** 0, the default, takes any free port. */
  port?: number;
  /** The built dashboard. Default: `HOST_DIR`, or dist-host. */
  hostDir?: string;
  /** Default: `RANCHER_VERSION`, or v2.15.0. */
  rancherVersion?: string;
  /** Who is signed in. Default: `admin`. */
  role?: Role;
  theme?: 'light' | 'dark';
  /** Values for Rancher's settings, such as `server-url` and `cacerts`. */
  settings?: Record<string, string>;
}

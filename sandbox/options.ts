import type { Role } from './access/user';
import type { Scenario } from './demo/scenarios';
import type { PluginSpec } from './plugin/plugin';
import type { EnvVar } from './store/types';

export interface SandboxOptions {
  /** 0, the default, takes any free port. */
  port?: number;
  /** Serves HTTPS with this PEM key and certificate. */
  tls?: { key: string; cert: string };
  /** The built dashboard. Default: `HOST_DIR`, or dist-host. */
  hostDir?: string;
  /** Default: `RANCHER_VERSION`, or v2.15.0. */
  rancherVersion?: string;
  /** Loads the extension from this UIPlugin's endpoints, and not from dist-pkg. */
  uiPlugin?: { spec: { plugin: PluginSpec } };
  /** False serves no extension at all. */
  extension?: boolean;

  /** Who is signed in. Default: `admin`. */
  role?: Role;
  /** Names of the clusters on which a user other than `admin` holds the role. Default: all but `local`. */
  grantedClusters?: string[];
  /** Makes the user sign in, as `sandbox`, with this password. */
  password?: string;
  theme?: 'light' | 'dark';

  /** Values for Rancher's settings, such as `server-url` and `cacerts`. */
  settings?: Record<string, string>;
  /** Whether Steve lists come from its SQL cache. Default: from Rancher 2.12. */
  sqlCache?: boolean;
  /** The Rancher server's own proxy variables. */
  serverEnv?: EnvVar[];

  /** False leaves only the `local` cluster. */
  demoClusters?: boolean;
  scenarios?: Scenario[];
  /** Adds this many small clusters. */
  manyClusters?: number;

  /** Moves every rollout on by one step this often. By default they move only on `step`. */
  rolloutIntervalMs?: number;
  /** How long a request to a disconnected cluster takes to fail, on average. Default: 0; Rancher takes 30 s. */
  disconnectDelayMs?: number;
}

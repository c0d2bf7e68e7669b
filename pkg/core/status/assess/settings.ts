import { findObject, type Inventory } from './inventory';
import type { PropagationInput } from './types';

export type Settings = Pick<PropagationInput, 'serverUrl' | 'systemDefaultRegistry' | 'rancherVersion'>;

/** Rancher's settings, as given or else from the Setting objects of the local cluster. */
export function settingsOf(input: PropagationInput, local: Inventory): Settings {
  const setting = (name: string): string | undefined => findObject(local, 'Setting', name)?.value;

  return {
    serverUrl: input.serverUrl ?? setting('server-url'),
    systemDefaultRegistry: input.systemDefaultRegistry ?? setting('system-default-registry'),
    rancherVersion: input.rancherVersion ?? setting('server-version'),
  };
}

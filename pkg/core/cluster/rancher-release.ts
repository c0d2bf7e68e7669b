import satisfies from 'semver/functions/satisfies.js';
import { asText } from '../model/narrow';
import type { ProxyInput } from '../model/types';

/** These releases set the variables in a node-driver machine's install script without exporting them. */
export const UNEXPORTED_VARIABLES = '>=2.6.0-0 <2.13.7-0 || >=2.14.0-0 <2.14.3-0';

/** A build such as `v2.8-head` names no release. */
export function rancherRelease({ rancherVersion }: Pick<ProxyInput, 'rancherVersion'>): string | undefined {
  return /^v?(\d{1,4}\.\d{1,4}\.\d{1,4}(?:-(?:rc|alpha)\d{1,3})?)/.exec(asText(rancherVersion).trim())?.[1];
}

/** Whether Rancher's release is in a semver range. Nothing when the release is not known. */
export function rancherIs(input: Pick<ProxyInput, 'rancherVersion'>, versions: string): boolean | undefined {
  const release = rancherRelease(input);

  return release ? satisfies(release, versions, { includePrerelease: true }) : undefined;
}

export function installerIgnoresProxy(input: ProxyInput): boolean {
  return Boolean(input.nodeDriver && rancherIs(input, UNEXPORTED_VARIABLES));
}

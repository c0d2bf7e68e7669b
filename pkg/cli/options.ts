import { InvalidArgumentError } from 'commander';

/** Anything else would match no known release, and so pass in silence. */
function parseRancherVersion(text: string): string {
  if (!/^v?\d+\.\d+(?:\.\d+|-\w)/.test(text)) {
    throw new InvalidArgumentError('It must be a whole version, such as v2.15.0.');
  }

  return text;
}

export const RANCHER = ['--rancher <url>', 'Rancher\'s address; the API token is read from RANCHER_TOKEN'] as const;
export const SERVER_URL = ['--server-url <url>', 'Rancher\'s server-url setting'] as const;
export const RANCHER_VERSION = ['--rancher-version <version>', 'such as v2.15.0, to find releases known to fail behind a proxy', parseRancherVersion] as const;

export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

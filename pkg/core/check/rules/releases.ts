import satisfies from 'semver/functions/satisfies.js';
import { distributionOf } from '../../model/distribution';
import { asText } from '../../model/narrow';
import { KNOWN_RELEASES, type KnownRelease } from './known-releases';
import type { Rule, RuleDoc } from './rule';
import type { Setup } from './setup';

/** A build such as `v2.8-head` names no release, and so matches no row. */
function releaseOf({ input }: Setup, product: KnownRelease['product']): string | undefined {
  if (product === 'Rancher') {
    return /^v?(\d{1,4}\.\d{1,4}\.\d{1,4}(?:-(?:rc|alpha)\d{1,3})?)/.exec(asText(input.rancherVersion).trim())?.[1];
  }

  return distributionOf(input) === 'k3s' ? /^v?(\d{1,4}\.\d{1,4}\.\d{1,4})/.exec(asText(input.kubernetesVersion).trim())?.[1] : undefined;
}

function appliesTo({ input, variables }: Setup, only: KnownRelease['only']): boolean {
  return only === 'windows' ? input.os === 'windows' : !only || variables.some(({ upperName, role }) => upperName !== role);
}

function exampleOf({ product, example, only }: KnownRelease): RuleDoc['example'] {
  return {
    ...(product === 'Rancher' ? { rancherVersion: example } : { kubernetesVersion: example }),
    ...(only === 'windows' ? { os: 'windows' } : {}),
    ...(only === 'containerd-variables' ? { env: { CONTAINERD_HTTPS_PROXY: 'http://pulls.example.com:3128' } } : {}),
  };
}

export const RELEASE_RULES: Rule[] = KNOWN_RELEASES.map((row) => ({
  code: row.code,
  severity: 'warning',
  doc: `${ row.product } \`${ row.versions }\` ${ row.fault }. ${ row.remedy }. Source: <${ row.source }>`,
  example: exampleOf(row),
  check(setup) {
    const release = setup.usesProxy && appliesTo(setup, row.only) ? releaseOf(setup, row.product) : undefined;

    return release && satisfies(release, row.versions, { includePrerelease: true })
      ? [{ field: 'version', message: `${ row.product } v${ release } ${ row.fault }. ${ row.remedy }.` }]
      : [];
  },
}));

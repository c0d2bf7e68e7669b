import satisfies from 'semver/functions/satisfies.js';
import { distributionOf } from '../../../model/distribution';
import { KNOWN_RELEASES, type KnownRelease } from '../../../check/rules/known-releases';
import type { Clues } from '../clues';
import type { CauseRule } from '../types';
import { cause, likely, unlikely } from './cause';

type ReleaseFault = Pick<KnownRelease, 'product' | 'versions' | 'problem' | 'remedy'>;

/** Whether the fault could have a part in this message on this cluster. */
type Concerns = (clues: Clues) => boolean;

function releaseCause({ product, versions, problem, remedy }: ReleaseFault, concerns: Concerns = () => true): CauseRule {
  return cause(`An old release of ${ product } ${ problem }.`, `${ remedy }.`, (clues) => {
    const text = clues.cluster?.input[product === 'Rancher' ? 'rancherVersion' : 'kubernetesVersion'] ?? '';
    const version = /^v?(\d+\.\d+\.\d+(?:-(?:rc|alpha)\d+)?)/.exec(text)?.[1];

    if (!concerns(clues)) {
      return undefined;
    }
    if (!version) {
      return unlikely(`The version in use is not known. Affected: ${ versions }.`);
    }

    return satisfies(version, versions, { includePrerelease: true }) ? likely(`${ product } v${ version } is affected.`) : unlikely(`${ product } v${ version } is not affected.`);
  });
}

function knownRelease(code: string, concerns?: Concerns): CauseRule {
  const release = KNOWN_RELEASES.find((row) => row.code === code);

  if (!release) {
    throw new Error(`No known release has the code ${ code }.`);
  }

  return releaseCause(release, concerns);
}

export const k3sAgentCrash = knownRelease('release-k3s-agent-crash', ({ cluster }) => !cluster?.input.kubernetesVersion || distributionOf(cluster.input) === 'k3s');
export const systemAgentProxiedTls = knownRelease('release-system-agent-tls', ({ message }) => !/cattle-cluster-agent|pull|\/v2\/|curl: /.test(message));
export const fleetJobsLackProxy = knownRelease('release-fleet-jobs');
export const sshIgnoresProxy = knownRelease('release-node-driver-ssh');
export const tunnelIgnoresProxy = knownRelease('release-agent-websocket', ({ message }) => /wss:|connect to proxy/.test(message));
export const windowsLacksVariables = knownRelease('release-windows-variables', ({ cluster }) => cluster?.input.os === 'windows');

export const cleanupIgnoresRegistry = releaseCause({
  product: 'Rancher',
  versions: '>=2.7.0 <2.8.7 || 2.9.0',
  problem: 'makes the cattle-cleanup Job pull from Docker Hub, whatever system-default-registry says',
  remedy: 'Delete the Job: a deleted import left it, and it blocks no new one. v2.8.7 and v2.9.1 use the registry',
}, ({ message }) => message.includes('cleanup'));

import { envEntries } from '../../model/env';
import { distributionOf } from '../../model/distribution';
import type { EnvVar, ProxyInput } from '../../model/types';

const CONTAINERD_PREFIX = 'CONTAINERD_';

/** What image pulls see: `CONTAINERD_NAME` replaces `NAME`. Rancher does not deliver those names to RKE2. */
export function containerdEnv(input: ProxyInput): EnvVar[] {
  const entries = envEntries(input.env);
  const own = distributionOf(input) === 'rke2' ? [] : entries.filter(({ name }) => name.startsWith(CONTAINERD_PREFIX));

  return [...entries, ...own.map(({ name, value }) => ({ name: name.slice(CONTAINERD_PREFIX.length), value }))];
}

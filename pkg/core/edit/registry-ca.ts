import { imageSources, type ImageSource } from '../cluster/image-hosts';
import { rancherIs } from '../cluster/rancher-release';
import { certificatesIn, containsCa, decodeBundle, withoutCertificates, type TrustedCa } from '../cluster/trusted-ca';
import type { ClusterContext } from '../model/cluster-context';
import { envEntries } from '../model/env';
import { fields, type Fields } from '../model/narrow';
import { CURRENT_GO } from '../proxy/client';
import { containerdEnv } from '../proxy/routing/containerd-env';
import { routeOf } from '../proxy/routing/route-for';
import type { Endpoint } from '../proxy/url/endpoint';

export interface RegistryNeed {
  /** The key in `rkeConfig.registries.configs`. */
  key: string;
  hasCa: boolean;
  /** A new entry for the global registry would turn off Rancher's global pull secrets, so the user must create it. */
  isManual: boolean;
}

const ANY_REGISTRY = '*';
const DOCKER_HUB = 'docker.io';
/** containerd and the system agent each look under one of these before `docker.io`. */
const DOCKER_HUB_ALIASES = ['registry-1.docker.io', 'index.docker.io'];

const keyOf = ({ url }: Endpoint): string => url.replace('https://', '');

/** containerd uses a registry's CA for the hosts that it is sent on to. The system agent looks up each host by itself. */
function keysOf({ registry, signIn, downloads }: ImageSource, existing: string[]): string[] {
  const aliases = DOCKER_HUB_ALIASES.filter((alias) => existing.includes(alias));

  return signIn ? [DOCKER_HUB, ...aliases, ...[signIn, ...downloads].map(keyOf)] : [keyOf(registry)];
}

/** The registry entries that need the proxy's CA, because pulls from them go through the proxy. */
export function registryNeeds(context: ClusterContext, pem: string): RegistryNeed[] {
  const { input, registryBundles = {}, globalRegistry } = context;
  const existing = Object.keys(registryBundles);
  const isProxied = ({ url }: Endpoint): boolean => url.startsWith('https:')
    && [envEntries(input.env), containerdEnv(input)].some((env) => routeOf(env, url, CURRENT_GO).via === 'proxy');
  const keys = imageSources(context)
    .filter(({ registry }) => isProxied(registry))
    .flatMap((source) => keysOf(source, existing))
    // An entry of its own would hide the user's `*` entry, with its credentials, from that host.
    .map((key) => (!existing.includes(key) && existing.includes(ANY_REGISTRY) ? ANY_REGISTRY : key));

  return [...new Set(keys)].map((key) => ({
    key,
    hasCa: containsCa(registryBundles[key] ?? '', pem),
    isManual: key === globalRegistry && !existing.includes(key) && rancherIs(input, '>=2.15.0-0') !== false,
  }));
}

function withBundle(config: Fields, bundle: string): Fields | undefined {
  const rest = Object.fromEntries(Object.entries(config).filter(([name]) => name !== 'caBundle'));

  if (bundle.trim()) {
    return { ...rest, caBundle: btoa(bundle) };
  }

  return Object.values(rest).some(Boolean) ? rest : undefined;
}

/**
 * The registry entries with the `next` CA added, and what the `earlier` ones added taken out. Other settings and
 * certificates stay. An entry that is already right is not touched, since any change restarts the nodes.
 */
export function withRegistryCa(configs: unknown, earlier: TrustedCa[], next?: TrustedCa): Fields {
  const result = new Map(Object.entries(fields(configs)));
  const certificatesFor = (key: string, cas: TrustedCa[]): string[] => cas
    .filter(({ registries }) => registries.includes(key))
    .flatMap(({ pem }) => certificatesIn(pem));

  for (const key of new Set([...earlier, next].flatMap((ca) => ca?.registries ?? []))) {
    const config = fields(result.get(key));
    const before = decodeBundle(config.caBundle);
    const needed = certificatesFor(key, next ? [next] : []);
    const kept = withoutCertificates(before ?? '', certificatesFor(key, earlier).filter((certificate) => !needed.includes(certificate)));
    const added = needed.filter((certificate) => !containsCa(kept, certificate)).join('');
    const bundle = added && kept && !kept.endsWith('\n') ? `${ kept }\n${ added }` : kept + added;

    if (before !== undefined && bundle !== before) {
      result.set(key, withBundle(config, bundle));
    }
  }

  return Object.fromEntries([...result].filter(([, config]) => config !== undefined));
}

import { effectiveValue, envEntries, isProxyVariable, isReference, proxyNameOf, usesProxy } from '../../model/env';
import type { Env } from '../../model/types';
import { maskValue } from '../../proxy/secrets/mask-variables';
import { splitCredentials } from '../../proxy/url/credentials';

/** A set of variables in brief. It holds no password. */
export interface ProxySummary {
  /** `hidden`: the values come from a Secret or ConfigMap. `unknown`: they were not read. */
  status: 'set' | 'none' | 'hidden' | 'unknown';
  /** Each distinct proxy URL, masked; that for HTTPS first. */
  proxies: string[];
  /** The same without credentials: what clusters are grouped and filtered by. */
  addresses: string[];
  noProxy: string;
  hasCredentials: boolean;
}

export const UNKNOWN_PROXY: ProxySummary = { status: 'unknown', proxies: [], addresses: [], noProxy: '', hasCredentials: false };

function distinct(values: string[]): string[] {
  return [...new Set(values.filter(Boolean))];
}

export function summarizeProxy(env: Env): ProxySummary {
  const entries = envEntries(env).filter(({ name }) => isProxyVariable(name) && proxyNameOf(name) !== 'NO_PROXY');
  const inForce = new Map(entries.filter(({ value }) => value).map(({ name, value }) => [name, value]));
  const urls = distinct([effectiveValue(env, 'HTTPS_PROXY'), ...inForce.values()]);
  const parts = urls.map(splitCredentials);
  const unseen = usesProxy(env) && entries.some(isReference) ? 'hidden' : 'none';

  return {
    status: urls.length ? 'set' : unseen,
    proxies: distinct(urls.map((url) => maskValue('HTTPS_PROXY', url))),
    addresses: distinct(parts.map(({ address }) => maskValue('HTTPS_PROXY', address).toLowerCase().replace(/\/$/, ''))),
    noProxy: maskValue('NO_PROXY', effectiveValue(env, 'NO_PROXY')),
    hasCredentials: parts.some(({ user, password }) => user || password),
  };
}

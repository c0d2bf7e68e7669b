import { effectiveValue, envEntries, isReference, proxyNameOf } from '../../model/env';
import type { ProxyProfile } from '../../model/profile';
import type { EnvVar, ProxyInput } from '../../model/types';
import { trimmedEntries } from '../../proxy/no-proxy/entries';
import { joinCredentials, splitCredentials } from '../../proxy/url/credentials';
import { neededEntries } from '../needed-entries';
import { profileEntries, proxyKey, uncoveredEntries, type ProfileVariable } from './profile-drift';

export interface ProfileOptions {
  /** Absent: the cluster keeps its password, if its user name is the profile's. */
  password?: string;
  /** A profile that was applied before, whose NO_PROXY entries are taken out. */
  replacing?: ProxyProfile;
  /** False leaves the cluster's own CIDRs and names to a form that adds them itself. */
  addNeeded?: boolean;
}

export interface AppliedProfile {
  /** The cluster's whole variable list. Other variables, and those from a Secret or ConfigMap, are as they were. */
  env: EnvVar[];
  /** The profile has a user name, and no password was given or found. */
  needsPassword: boolean;
}

/** Sets every spelling of the name, and a CONTAINERD_ variable that has the same value. An empty value removes them. */
function withValue(env: EnvVar[], name: ProfileVariable, valueFor: (current: string) => string): EnvVar[] {
  const inForce = effectiveValue(env, name);
  const isSpelling = (variable: EnvVar): boolean => variable.name.toUpperCase() === name;
  const isTwin = (variable: EnvVar): boolean => inForce !== '' && proxyNameOf(variable.name) === name && variable.value === inForce;

  if (env.some((variable) => isSpelling(variable) && isReference(variable))) {
    return env;
  }

  return (env.some(isSpelling) ? env : [...env, { name, value: '' }]).flatMap((variable) => {
    if (!isSpelling(variable) && !isTwin(variable)) {
      return [variable];
    }
    const value = valueFor(variable.value || inForce);

    return value ? [{ ...variable, value }] : [];
  });
}

/** A value that already says the same stays as it is written, since any change restarts the cluster's nodes. */
function proxyValue(current: string, address: string, user: string, password: string): string {
  const parts = splitCredentials(current);
  const isSame = proxyKey(current) === proxyKey(address) && parts.user === user && parts.password === password;

  return address && (isSame ? current : joinCredentials({ address, user, password }, current));
}

function listValue(current: string, input: ProxyInput, profile: ProxyProfile, { replacing, addNeeded = true }: ProfileOptions): string {
  const expected = profileEntries(profile);
  const dropped = new Set(['*', ...(replacing ? profileEntries(replacing) : [])].filter((entry) => !expected.includes(entry)));
  const given = trimmedEntries(current);
  const kept = given.filter((entry) => !dropped.has(entry));
  const withProfile = [...kept, ...uncoveredEntries(expected, kept)];
  const needed = neededEntries({ ...input, env: { NO_PROXY: withProfile.join() } }).filter(({ covered, optional }) => addNeeded && !covered && !optional);
  const entries = [...withProfile, ...needed.map(({ entry }) => entry)];

  return entries.join() === given.join() ? current : entries.join();
}

/** A cluster's variables under a profile. Its own NO_PROXY entries stay, and those that it needs are added. A second call changes nothing. */
export function applyProfile(input: ProxyInput, profile: ProxyProfile, options: ProfileOptions = {}): AppliedProfile {
  const { password } = options;
  const { username = '', httpProxy, httpsProxy } = profile;
  const stored = (url: string): string => {
    const parts = splitCredentials(url);

    return parts.user === username ? parts.password : '';
  };
  const fallback = stored(effectiveValue(input.env, 'HTTPS_PROXY')) || stored(effectiveValue(input.env, 'HTTP_PROXY'));
  const passwordFor = (current: string): string => username && (password ?? (stored(current) || fallback));
  const proxyFor = (address: string) => (current: string): string => proxyValue(current, address, username, passwordFor(current));
  const withProxies = withValue(withValue(envEntries(input.env), 'HTTP_PROXY', proxyFor(httpProxy)), 'HTTPS_PROXY', proxyFor(httpsProxy));

  return {
    env: withValue(withProxies, 'NO_PROXY', (current) => listValue(current, input, profile, options)),
    needsPassword: username !== '' && !(password ?? fallback),
  };
}

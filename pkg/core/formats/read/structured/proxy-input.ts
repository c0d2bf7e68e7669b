import { isRecord } from '../../../model/narrow';
import type { ProxyInput } from '../../../model/types';
import type { ReadConfig } from '../types';
import { readEnvList, readEnvMap } from './env-list';
import { type Place } from './place';

type Shape = 'text' | 'a list of texts' | 'true or false' | '"linux" or "windows"' | '"agent", "node", "server" or "other"';

const FIELDS: Record<Exclude<keyof ProxyInput, 'env'>, Shape> = {
  consumer: '"agent", "node", "server" or "other"',
  partial: 'true or false',
  serverUrl: 'text',
  kubernetesVersion: 'text',
  rancherVersion: 'text',
  clusterCidr: 'text',
  serviceCidr: 'text',
  clusterDomain: 'text',
  nodeAddresses: 'a list of texts',
  registries: 'a list of texts',
  os: '"linux" or "windows"',
  cloudProvider: 'text',
  vcenter: 'text',
  nodeDriver: 'text',
  imported: 'true or false',
  rangesUnknown: 'true or false',
};

const FITS: Record<Shape, (value: unknown) => boolean> = {
  text: (value) => typeof value === 'string',
  'a list of texts': (value) => Array.isArray(value) && value.every((item) => typeof item === 'string'),
  'true or false': (value) => typeof value === 'boolean',
  '"linux" or "windows"': (value) => value === 'linux' || value === 'windows',
  '"agent", "node", "server" or "other"': (value) => typeof value === 'string' && ['agent', 'node', 'server', 'other'].includes(value),
};

/** The library's own `ProxyInput`, which is how to give the command line facts that no other format holds. */
export function readProxyInput({ env, ...rest }: Record<string, unknown>, place: Place): ReadConfig {
  const facts = Object.entries(FIELDS).filter(([key]) => rest[key] !== undefined && rest[key] !== null).map(([key, shape]) => {
    return FITS[shape](rest[key]) ? [key, rest[key]] : place.at(key).refuse(`${ key } must be ${ shape }.`);
  });
  const unknown = Object.keys(rest).filter((key) => !Object.hasOwn(FIELDS, key) && /^\w{1,40}$/.test(key));

  return {
    input: { ...Object.fromEntries(facts), env: isRecord(env) ? readEnvMap(env, place.at('env')) : readEnvList(env, place.at('env')) },
    format: 'proxy-input',
    notes: unknown.length > 0 ? [`These keys are not known, and are left out: ${ unknown.slice(0, 10).join(', ') }.`] : [],
  };
}

import { isProxyVariable } from '../../../model/env';
import { asText, isRecord } from '../../../model/narrow';
import type { EnvVar } from '../../../model/types';
import { parseDocuments } from '../documents';
import { setsProxyVariable } from '../looks-like-config';
import type { ReadConfig } from '../types';
import { isCluster, readCluster } from './cluster';
import { readEnvList, readEnvMap } from './env-list';
import { isHelmValues, readHelmValues } from './helm-values';
import { placeOfDocument, type Place } from './place';
import { readProxyInput } from './proxy-input';

const NESTING_LIMIT = 4;

/** JSON or YAML by its first line that is no comment or document marker, or by an anchor or a key that only these formats have. */
export function isStructured(text: string): boolean {
  const first = /^[ \t]*(?!---)[^#\s][^]{0,512}/m.exec(text)?.[0].trimStart() ?? '';

  return /^(?:\{\s*(?:["'}]|\w+:)|\[\s*[{\]]|- +(?:\{|\w+:\s))/.test(first)
    || /^[ \t]*(?:-|[\w-]+:) +&\w/m.test(text)
    || /^[ \t]*(?:- +)?"?(?:apiVersion|agentEnvVars|extraEnv|noProxy|proxy|env|name|(?:https?|no)_proxy|(?:HTTPS?|NO)_PROXY)"?:(?:\s|$)/m.test(text);
}

const variables = (env: EnvVar[]): ReadConfig => ({ input: { env }, format: 'variables', notes: [] });

function mentionsProxy(value: unknown, depth: number = 0): boolean {
  if (typeof value === 'string') {
    return isProxyVariable(value) || setsProxyVariable(value);
  }

  return typeof value === 'object' && value !== null && depth < 12
    && Object.entries(value).some(([key, child]) => isProxyVariable(key) || mentionsProxy(child, depth + 1));
}

function readDocument(value: unknown, place: Place): ReadConfig | undefined {
  if (Array.isArray(value)) {
    const isEnvList = value.some((item) => isRecord(item) && isProxyVariable(asText(item.name).trim()));

    return isEnvList ? variables(readEnvList(value, place)) : undefined;
  }
  if (!isRecord(value)) {
    return undefined;
  }
  if (isCluster(value)) {
    return readCluster(value, place);
  }
  if ('kind' in value) {
    return undefined;
  }
  if ('agentEnvVars' in value) {
    const { input, notes } = readCluster({ spec: { ...value, agentEnvVars: readEnvList(value.agentEnvVars, place.at('agentEnvVars')) } }, place);

    return { input, notes, format: 'variables' };
  }
  if (isHelmValues(value)) {
    return readHelmValues(value, place);
  }
  if (Object.keys(value).some(isProxyVariable)) {
    return variables(readEnvMap(value, place).filter(({ name }) => isProxyVariable(name)));
  }

  return 'env' in value ? readProxyInput(value, place) : undefined;
}

/** Reads clusters, lists of variables, Helm values and `ProxyInput`s, from any number of documents and Lists. */
export function readStructured(text: string): ReadConfig[] {
  const configs: ReadConfig[] = [];
  /** Kinds that hold proxy variables in a shape that is not read, such as a Deployment. */
  const passedOver = new Map<string, Place>();

  function collect(value: unknown, place: Place, depth: number): void {
    const listKey = isRecord(value) ? ['items', 'data'].find((key) => Array.isArray(value[key])) : undefined;
    const config = readDocument(value, place);

    if (config) {
      configs.push(config);
    } else if (isRecord(value) && listKey && depth < NESTING_LIMIT) {
      // The items of the API's own ClusterList need not repeat their kind.
      const inherited = value.kind === 'ClusterList' ? { apiVersion: value.apiVersion, kind: 'Cluster' } : {};

      (value[listKey] as object[]).forEach((item, index) => collect({ ...inherited, ...item }, place.at(listKey, index), depth + 1));
    } else if (Array.isArray(value) && value.some(isRecord) && depth < NESTING_LIMIT) {
      value.forEach((item, index) => collect(item, place.at(index), depth + 1));
    } else if (mentionsProxy(value)) {
      passedOver.set(isRecord(value) && /^\w{1,64}$/.test(asText(value.kind)) ? asText(value.kind) : 'document', place);
    }
  }

  parseDocuments(text).forEach((document, index) => collect(document, placeOfDocument(text, index), 0));
  for (const [kind, place] of passedOver) {
    if (configs.length === 0) {
      place.refuse(`This ${ kind } holds proxy variables, but is no Rancher cluster, list of variables or Helm values. Check its kind and apiVersion, or give just the variables.`);
    }
    configs[0]?.notes.push(`The proxy variables in a ${ kind } are left out: it is no Rancher cluster.`);
  }

  return configs;
}

import type { ReadConfig } from '../types';
import { readEnvList, readText } from './env-list';
import type { Place } from './place';

/** From `values.yaml` of Rancher's chart; the same from v2.6 to v2.15. */
const DEFAULT_NO_PROXY = '127.0.0.0/8,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,.svc,.cluster.local';

export function isHelmValues(document: Record<string, unknown>): boolean {
  return ['proxy', 'noProxy', 'extraEnv'].some((key) => key in document);
}

/** Helm passes over a key that the chart does not know, such as another chart's `httpsProxy`. */
function refuseForeignKeys(values: Record<string, unknown>, place: Place): void {
  const key = Object.keys(values).find((each) => each !== 'noProxy' && /^(?:https?|no)[-_]?proxy$/i.test(each) && values[each]);

  if (key) {
    place.at(key).refuse(`Rancher's chart ignores ${ key }. Its keys are proxy and noProxy.`);
  }
}

/** The environment that Rancher's chart gives the server: `proxy` for both protocols and `noProxy` with it, then `extraEnv`. */
export function readHelmValues(values: Record<string, unknown>, place: Place): ReadConfig {
  refuseForeignKeys(values, place);
  const proxy = readText(values.proxy, 'proxy', place.at('proxy'));
  const noProxy = values.noProxy === undefined ? DEFAULT_NO_PROXY : readText(values.noProxy, 'noProxy', place.at('noProxy'));
  const chartEnv = proxy ? [{ name: 'HTTP_PROXY', value: proxy }, { name: 'HTTPS_PROXY', value: proxy }, { name: 'NO_PROXY', value: noProxy }] : [];
  const notes: string[] = [];

  if (proxy && values.noProxy === undefined) {
    notes.push('noProxy is not set, so NO_PROXY is the chart\'s default.');
  }
  if (!proxy && values.noProxy) {
    notes.push('The chart ignores noProxy unless proxy is set, so it is left out.');
  }

  return { input: { env: [...chartEnv, ...readEnvList(values.extraEnv, place.at('extraEnv'))] }, format: 'helm-values', notes };
}

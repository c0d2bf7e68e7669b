import { contextFromCluster, type Settings } from '../../cluster/context-from-cluster';
import { checkConfig } from '../../check/check-config';
import type { Finding, ProxyInput, Severity } from '../../model/types';
import { eachInSteps, memoize, type Steps } from '../../model/collections';
import { slimEnv } from '../assess/slim-containers';
import { isWrong } from '../assess/states';
import { compareContainer, describeDifference } from '../assess/values/compare-container';
import { hasProxy, proxyValues, type Values } from '../assess/values/resolve-env';
import { commonConfiguration } from './common-configuration';
import type { ListedCluster } from './listed-clusters';
import { summarizeProxy, UNKNOWN_PROXY, type ProxySummary } from './proxy-summary';

/** It holds no password. */
export interface OverviewRow extends Omit<ListedCluster, 'holder'>, ProxySummary {
  /** The worst, leaving out those that every cluster shares. */
  finding?: Pick<Finding, 'code' | 'severity' | 'message'>;
  findingCount: number;
  /** How it differs from the most common configuration. Empty when it does not. */
  difference: string;
}

export interface Overview {
  rows: OverviewRow[];
  /** Absent when no cluster has a proxy. */
  common?: ProxySummary & { count: number };
  /** About the `server-url` setting and the Rancher release. */
  serverFindings: Finding[];
}

export const SEVERITIES: Severity[] = ['error', 'warning', 'hint'];

const STEP_SIZE = 25;

function differenceFrom(common: Values | undefined, input: ProxyInput): string {
  const comparison = common && compareContainer({ env: slimEnv(input.env) }, { label: 'the most common configuration', wanted: [common] });
  const text = comparison && isWrong(comparison.state) ? describeDifference(comparison, 'also set') : '';

  return text.replace(/^no /, 'No ');
}

/** Pauses now and then: checking a thousand different configurations takes a while. */
export function* buildOverview(clusters: ListedCluster[], { serverUrl, rancherVersion, systemDefaultRegistry }: Settings): Steps<Overview> {
  const serverFindings = checkConfig({ env: [], serverUrl, rancherVersion });
  // As text, so that the many clusters with equal inputs are judged once.
  const inputs = clusters.map(({ holder }) => holder && JSON.stringify(contextFromCluster(holder, { serverUrl, rancherVersion, systemDefaultRegistry }).input));
  const inputOf = memoize((json: string): ProxyInput => JSON.parse(json));
  const valuesOf = memoize((json: string) => proxyValues(slimEnv(inputOf(json).env)));

  yield;

  const common = commonConfiguration(inputs.filter((json) => json !== undefined).map(valuesOf).filter(hasProxy));

  const judge = memoize((json: string) => {
    const input = inputOf(json);
    const findings = checkConfig(input).filter(({ code }) => !serverFindings.some((shared) => shared.code === code));
    const [worst] = findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));

    return {
      ...summarizeProxy(input.env),
      finding: worst && { code: worst.code, severity: worst.severity, message: worst.message },
      findingCount: findings.length,
      difference: differenceFrom(common?.values, input),
    };
  });

  yield* eachInSteps(new Set(inputs), (json) => json && judge(json), STEP_SIZE);

  const rows = clusters.map(({ id, name, kind, page }, index): OverviewRow => {
    const json = inputs[index];
    const judged = json ? judge(json) : { ...UNKNOWN_PROXY, findingCount: 0, difference: '' };

    // The local cluster's agent rarely needs a proxy, even when the server has one.
    return { id, name, kind, page, ...judged, difference: kind === 'local' && judged.status === 'none' ? '' : judged.difference };
  });
  const commonEnv = [...common?.values ?? []].map(([name, value]) => (value === null ? { name, value: '', valueFrom: {} } : { name, value }));

  return { rows, common: common && { ...summarizeProxy(commonEnv), count: common.count }, serverFindings };
}

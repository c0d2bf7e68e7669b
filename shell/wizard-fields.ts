import type { ClusterModel } from './cluster';

/** Private data of the stock cluster form, which reaches the cluster only on Save. */
export interface UnsavedFields {
  provider?: string;
  registryHost?: string | null;
  machinePools?: { remove?: boolean; pool?: { machineOS?: string }; config?: { os?: string } }[] | null;
  /** By `chart-version`. */
  userChartValues?: Record<string, object | undefined>;
}

function machinePools({ provider = 'custom', machinePools: pools }: UnsavedFields): object[] {
  if (provider === 'custom') {
    return [];
  }
  const machineConfigRef = { kind: `${ provider.charAt(0).toUpperCase() }${ provider.slice(1) }Config` };
  const kept = (pools ?? []).filter(({ remove }) => !remove);

  return (kept.length ? kept : [{}]).map(({ pool, config }) => ({ machineConfigRef, machineOS: config?.os ?? pool?.machineOS }));
}

function chartValues({ userChartValues = {} }: UnsavedFields): object {
  return Object.fromEntries(Object.entries(userChartValues).map(([key, values]) => [key.replace(/-v?\d+\.\d+.*$/, ''), values]));
}

export function withUnsavedFields(cluster: ClusterModel, form: UnsavedFields | undefined): ClusterModel {
  const { metadata, spec, status } = cluster;
  const rkeConfig = spec.rkeConfig ?? {};
  const unsaved = form && {
    machineSelectorConfig: [...rkeConfig.machineSelectorConfig ?? [], { config: { 'system-default-registry': form.registryHost } }],
    machinePools: form.provider ? machinePools(form) : rkeConfig.machinePools,
    chartValues: { ...rkeConfig.chartValues, ...chartValues(form) },
  };

  return { metadata, status, spec: { ...spec, rkeConfig: { ...rkeConfig, ...unsaved } } };
}

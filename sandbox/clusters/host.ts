import type { EnvVar, Labels } from '../store/types';

/** A machine, with the files on it that no API shows. */
export interface Host {
  name: string;
  /** The name of its Machine object. */
  machine: string;
  address: string;
  role: 'server' | 'worker';
  os: 'linux' | 'windows';
  joined: boolean;
  /** rancher-system-agent.env */
  agentEnv: EnvVar[];
  /** The RKE2 or K3s service's env file. */
  serviceEnv: EnvVar[];
  /** The hash of each upgrade Plan that has finished here. */
  planLabels: Labels;
}

const PROXY_NAMES = ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'];

export const valueOf = (env: EnvVar[], name: string): string | undefined => env.findLast((entry) => entry.name === name && entry.value)?.value;

/** What install.sh stores. The upgrader first refills unset variables from the old file, so a removal never arrives. */
export function runInstaller(host: Host, env: EnvVar[]): void {
  host.agentEnv = PROXY_NAMES.flatMap((name) => {
    const anyCase = env.find((entry) => entry.name.toUpperCase() === name && entry.value)?.value;
    const value = valueOf(env, name) ?? valueOf(host.agentEnv, name) ?? anyCase;

    return value ? [{ name, value }] : [];
  });
}

/** The plan's install instruction inherits the system agent's environment, and adds the cluster's variables. */
export function applyNodePlan(host: Host, env: EnvVar[]): void {
  const values = new Map([...host.agentEnv, ...env].filter(({ value }) => value).map(({ name, value }) => [name, value]));

  host.serviceEnv = [...values].filter(([name]) => /^(HTTPS?|NO)_PROXY/i.test(name)).map(([name, value]) => ({ name, value }));
}

/** The environment of the running rke2 or k3s process. A server adds the cluster's own networks to NO_PROXY. */
export function processEnv({ role, serviceEnv }: Host, config: Record<string, unknown>): EnvVar[] {
  if (role === 'worker') {
    return serviceEnv;
  }
  const entries = [
    valueOf(serviceEnv, 'NO_PROXY'),
    valueOf(serviceEnv, 'no_proxy'),
    '.svc',
    `.${ config['cluster-domain'] || 'cluster.local' }`,
    config['cluster-cidr'] || '10.42.0.0/16',
    config['service-cidr'] || '10.43.0.0/16',
  ].join().split(',').filter(Boolean);

  return [...serviceEnv.filter(({ name }) => name !== 'NO_PROXY' && name !== 'no_proxy'), { name: 'NO_PROXY', value: entries.join() }];
}

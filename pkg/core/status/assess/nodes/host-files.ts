import type { Judgement } from '../types';

/** What decides the names of a node's files and services. */
export interface Host {
  distribution?: 'rke2' | 'k3s';
  isServer: boolean;
  /** The cluster's `dataDirectories.k8sDistro`, if it has one. */
  dataDirectory: string;
}

export const AGENT_ENV_FILE = '/etc/systemd/system/rancher-system-agent.env';
export const AGENT_LOG_COMMAND = 'sudo journalctl -u rancher-system-agent -n 50 --no-pager';

export function serviceUnit({ distribution, isServer }: Host): string {
  if (distribution === 'k3s') {
    return isServer ? 'k3s' : 'k3s-agent';
  }

  return isServer ? 'rke2-server' : 'rke2-agent';
}

export function serviceEnvFile(host: Host): string {
  // The directory goes into a shell command, so an unusual one is not repeated.
  const directory = /^\/[\w./-]+$/.test(host.dataDirectory) ? host.dataDirectory.replace(/\/$/, '') : '/var/lib/rancher/rke2';

  return host.distribution === 'k3s' ? `/etc/systemd/system/${ serviceUnit(host) }.service.env` : `${ directory }/system-agent-installer/rke2-sa.env`;
}

/** Lists the node's stored values, with any credentials cut out. */
export function showValuesCommand(host: Host): string {
  const unit = serviceUnit(host);

  return `sudo grep -is _proxy= ${ AGENT_ENV_FILE } ${ serviceEnvFile(host) } /etc/default/${ unit } /etc/sysconfig/${ unit } | sed -E 's#=.*@#=…@#'`;
}

export function removalAdvice(host: Host): Pick<Judgement, 'nextStep' | 'command'> {
  const unit = serviceUnit(host);

  return {
    nextStep: `Rancher never removes a variable from a node. On the host, delete it from ${ AGENT_ENV_FILE } and ${ serviceEnvFile(host) } `
      + `(or /etc/default/${ unit }, if it was set by hand), then restart rancher-system-agent and ${ unit }. If the proxy is meant to be there, add it to the cluster's agent variables.`,
    command: showValuesCommand(host),
  };
}

import { shellQuote } from '../../text/shell-quote';

export type Distribution = 'rke2' | 'k3s';

const SYSTEM_AGENT_FILE = '/etc/systemd/system/rancher-system-agent.env';

function serviceFiles(distribution: Distribution, dataDirectory: string): string[] {
  return distribution === 'rke2'
    ? [shellQuote(`${ dataDirectory }/system-agent-installer/rke2-sa.env`)]
    : ['/etc/systemd/system/k3s.service.env', '/etc/systemd/system/k3s-agent.service.env'];
}

const SERVICES: Record<Distribution, string> = { rke2: '\'rke2-*\'', k3s: '\'k3s*\'' };

/**
 * Removes variables from a Linux node. Rancher cannot: its upgrader refills an unset variable from the node's own file.
 * `names` are proxy variable names, so they are safe in a pattern. Without a distribution, only the system agent has them.
 */
export function removalCommand(names: string[], distribution?: Distribution, dataDirectory: string = '/var/lib/rancher/rke2'): string {
  return [
    `for file in ${ [SYSTEM_AGENT_FILE, ...distribution ? serviceFiles(distribution, dataDirectory) : []].join(' ') }; do`,
    `  if sudo test -f "$file"; then sudo sed -i -E '/^(${ names.join('|') })=/Id' "$file"; fi`,
    'done',
    `sudo systemctl try-restart rancher-system-agent${ distribution ? ` ${ SERVICES[distribution] }` : '' }`,
  ].join('\n');
}

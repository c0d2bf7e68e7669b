import { nodeEnvFiles } from '../../cluster/node-files';
import { shellWord } from '../../text/shell-quote';

export type Distribution = 'rke2' | 'k3s';

const SERVICES: Record<Distribution, string> = { rke2: '\'rke2-*\'', k3s: '\'k3s*\'' };

/**
 * Removes variables from a Linux node. Rancher cannot: its upgrader refills an unset variable from the node's own file.
 * `names` are proxy variable names, so they are safe in a pattern. Without a distribution, only the system agent has them.
 */
export function removalCommand(names: string[], distribution?: Distribution, dataDirectory?: string): string {
  const files = nodeEnvFiles({ distribution, dataDirectory }).filter(({ kind }) => kind === 'agent-file' || (distribution && kind === 'service-file'));

  return [
    `for file in ${ files.map(({ path }) => shellWord(path)).join(' ') }; do`,
    `  if sudo test -f "$file"; then sudo sed -i -E '/^(${ names.join('|') })=/Id' "$file"; fi`,
    'done',
    `sudo systemctl try-restart rancher-system-agent${ distribution ? ` ${ SERVICES[distribution] }` : '' }`,
  ].join('\n');
}

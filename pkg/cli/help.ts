import { kubectlCommands, STATUS_COMMAND } from '../core/status/report/kubectl-commands';

export const EXIT_HELP = `
Exit status:
  0  nothing wrong
  1  an error finding, or a row that differs or is missing
  2  the call or a file could not be understood
  3  (status) nothing wrong was seen, but the verdict is in-progress or incomplete`;

export const CHECK_HELP = `
A file may be an env file, a shell profile, a systemd drop-in, PowerShell or
cmd.exe lines, a registration command, cluster YAML or JSON, Rancher's Helm
values or Terraform. Nothing in it is run, and it is never changed.

Examples:
  proxy-assistant check clusters/*.yaml --server-url https://rancher.example.com
  env | proxy-assistant check -
  proxy-assistant check proxy.env --fix > fixed.env`;

export const PREFLIGHT_HELP = `
Example:
  proxy-assistant preflight proxy.env --server-url https://rancher.example.com > node-check.sh
  Then, on the node: sh node-check.sh`;

const DUMPS_HELP = `
The dumps for status hold the proxy password; its report does not. CLUSTER_NAME is
the name in Rancher, and CLUSTER_ID the c-… in the address of the cluster's pages.
`;

const CONTEXTS = { local: 'With kubectl on the cluster that Rancher runs in:', downstream: 'With kubectl on the cluster itself:' };

export function statusHelp(): string {
  const commands = kubectlCommands();
  const sections = Object.entries(CONTEXTS).flatMap(([side, heading]) => [heading, ...commands.filter((each) => each.side === side).map((each) => each.command), '']);

  return [DUMPS_HELP, ...sections, 'Then:', STATUS_COMMAND].join('\n');
}

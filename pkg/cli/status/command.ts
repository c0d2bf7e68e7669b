import { Option, type Command } from 'commander';
import { kubectlCommands, STATUS_COMMAND } from '../../core/status/report/kubectl-commands';
import { finish } from '../exit-status';
import { RANCHER_VERSION, repeatable, SERVER_URL } from '../options';
import { status, type StatusOptions } from './status';

const DUMPS_HELP = `
The dumps for status hold the proxy password; its report does not. CLUSTER_NAME is
the name in Rancher, and CLUSTER_ID the c-… in the address of the cluster's pages.
`;

const CONTEXTS = { local: 'With kubectl on the cluster that Rancher runs in:', downstream: 'With kubectl on the cluster itself:' };

function statusHelp(): string {
  const commands = kubectlCommands();
  const sections = Object.entries(CONTEXTS).flatMap(([side, heading]) => [heading, ...commands.filter((each) => each.side === side).map((each) => each.command), '']);

  return [DUMPS_HELP, ...sections, 'Then:', STATUS_COMMAND].join('\n');
}

export function addStatusCommand(program: Command): void {
  program.addHelpText('after', statusHelp);
  program.command('status')
    .description('tell from kubectl dumps whether the proxy reached each node and workload')
    .requiredOption('--cluster <file>', 'the Cluster object', repeatable)
    .option('--downstream <file>', 'objects of the cluster itself; may be repeated', repeatable)
    .option('--local <file>', 'objects of the cluster that Rancher runs in; may be repeated', repeatable)
    .option(...SERVER_URL)
    .option(...RANCHER_VERSION)
    .option('--all', 'also list the rows that need nothing')
    .addOption(new Option('--json', 'print the support report as JSON').conflicts('markdown'))
    .option('--markdown', 'print the support report as Markdown')
    .addHelpText('after', statusHelp)
    .action((options: StatusOptions) => finish(status(options)));
}

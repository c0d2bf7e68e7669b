import { Command, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { maskSecrets } from '../core/proxy/secrets/mask';
import { check, type CheckOptions } from './check/check';
import type { ExitStatus } from './exit-status';
import { CHECK_HELP, EXIT_HELP, PREFLIGHT_HELP, statusHelp } from './help';
import { parseChecksum, preflight, type PreflightOptions } from './preflight';
import { status, type StatusOptions } from './status/status';
import { printableLines } from './terminal';

/** Anything else would match no known release, and so pass in silence. */
function parseRancherVersion(text: string): string {
  if (!/^v?\d+\.\d+(?:\.\d+|-\w)/.test(text)) {
    throw new InvalidArgumentError('It must be a whole version, such as v2.15.0.');
  }

  return text;
}

const SERVER_URL = ['--server-url <url>', 'Rancher\'s server-url setting'] as const;
const RANCHER_VERSION = ['--rancher-version <version>', 'such as v2.15.0, to find releases known to fail behind a proxy', parseRancherVersion] as const;

const repeatable = (file: string, earlier: string[] = []): string[] => [...earlier, file];

async function finish(outcome: Promise<ExitStatus>): Promise<void> {
  // Calling process.exit would cut off output that a pipe has not taken yet.
  process.exitCode = await outcome;
}

export function createProgram(): Command {
  const program = new Command('proxy-assistant')
    .description('Checks the proxy settings of Rancher clusters. It reads files and contacts nothing.')
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (message, write) => write(printableLines(maskSecrets(message))) })
    .showHelpAfterError('Add --help to see the usage.')
    .addHelpText('after', statusHelp)
    .addHelpText('afterAll', EXIT_HELP);

  program.command('check')
    .description('find faults in proxy settings')
    .argument('<file...>', 'files with the settings, or - for standard input')
    .option(...SERVER_URL)
    .option(...RANCHER_VERSION)
    .option('--json', 'print the findings as JSON')
    .option('--fix', 'print the variables with every safe fix made, passwords included')
    .addHelpText('after', CHECK_HELP)
    .action((files: string[], options: CheckOptions) => finish(check(files, options)));

  program.command('preflight')
    .description('print a script that tests the proxy from a node')
    .argument('<file>', 'a file with the settings, or - for standard input')
    .option(SERVER_URL[0], `${ SERVER_URL[1] }; needed unless the file gives it`)
    .option('--name <cluster>', 'which cluster, when the file has several')
    .option('--ca-checksum <sha256>', 'as in the registration command, to tell Rancher\'s certificate from another', parseChecksum)
    .addOption(new Option('--agent-tls-mode <mode>', 'Rancher\'s agent-tls-mode setting').choices(['strict', 'system-store']))
    .option('--system-registry <host>', 'Rancher\'s system-default-registry setting; \'\' for Docker Hub')
    .addHelpText('after', PREFLIGHT_HELP)
    .action((file: string, options: PreflightOptions) => finish(preflight(file, options)));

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

  return program;
}

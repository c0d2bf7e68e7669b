import type { Command } from 'commander';
import { finish } from '../exit-status';
import { RANCHER_VERSION, SERVER_URL } from '../options';
import { check, type CheckOptions } from './check';

const CHECK_HELP = `
A file may be an env file, a shell profile, a systemd drop-in, PowerShell or
cmd.exe lines, a registration command, cluster YAML or JSON, Rancher's Helm
values or Terraform. Nothing in it is run, and it is never changed.

Examples:
  proxy-assistant check clusters/*.yaml --server-url https://rancher.example.com
  env | proxy-assistant check -
  proxy-assistant check proxy.env --fix > fixed.env`;

export function addCheckCommand(program: Command): void {
  program.command('check')
    .description('find faults in proxy settings')
    .argument('<file...>', 'files with the settings, or - for standard input')
    .option(...SERVER_URL)
    .option(...RANCHER_VERSION)
    .option('--json', 'print the findings as JSON')
    .option('--fix', 'print the variables with every safe fix made, passwords included')
    .addHelpText('after', CHECK_HELP)
    .action((files: string[], options: CheckOptions) => finish(check(files, options)));
}

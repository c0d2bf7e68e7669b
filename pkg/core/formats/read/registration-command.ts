import { isProxyVariable } from '../../model/env';
import type { EnvVar } from '../../model/types';
import { lineAt, ReadError } from './read-error';
import { readShell } from './sh/read-shell';
import type { ReadConfig, Reader, Source } from './types';
import { hasUnknown } from './unknown';
import { powerShell } from './windows/powershell';

const AS_TYPED = 'The values are read as the cluster has them, before a shell changes any $, ` or \\ in them.';

function withoutComments(script: string): string {
  return script.replace(/^[ \t]*#.*/gm, '');
}

function isRegistrationCommand(script: string): boolean {
  return /\/(?:system-agent-install\.sh|wins-agent-install\.ps1)\b/.test(withoutComments(script));
}

/** Rancher writes each value between double quotes and escapes nothing, so what is between them is the cluster's own value. */
function splitVariables(prefix: string, lead: string, trail: string): EnvVar[] | undefined {
  const env: EnvVar[] = [];

  if (prefix && !prefix.endsWith(trail)) {
    return undefined;
  }
  for (const entry of prefix.split(trail).slice(0, -1)) {
    const [, name, value = ''] = (entry.startsWith(lead) && /^([\w.-]+)="(.*)$/.exec(entry.slice(lead.length))) || [];

    if (!name || /"[; ]/.test(value)) {
      return undefined;
    }
    env.push({ name, value });
  }

  return env;
}

/** The variables of a command that is exactly as Rancher prints it. An edited one is read as a script instead. */
function readUneditedCommand({ text: script, line }: Source): ReadConfig | undefined {
  const command = withoutComments(script).trim();
  const curl = /(?<=^| )curl(\.exe)? (?:--insecure )?-fL /.exec(command);

  if (!curl || command.includes('\n')) {
    return undefined;
  }
  const prefix = command.slice(0, curl.index);
  const env = curl[1] ? splitVariables(prefix, '$env:', '"; ') : command.includes(`| sudo ${ prefix }sh `) && splitVariables(prefix, '', '" ');
  const proxyEnv = (env || []).filter(({ name }) => isProxyVariable(name));
  const notes = proxyEnv.some(({ value }) => /[$`\\]/.test(value)) ? [AS_TYPED] : [];
  const position = { line: line - 1 + lineAt(script, script.search(/^[ \t]*[^#\s]/m)) };

  return env ? { input: { env: proxyEnv }, format: 'registration-command', notes, position, positions: proxyEnv.map(() => position) } : undefined;
}

function option(script: string, pattern: RegExp): string | undefined {
  const [first, ...others] = script.matchAll(pattern);
  const other = others.find((match) => match[1] !== first?.[1]);

  if (other) {
    throw new ReadError('This registration command is for another Rancher than the one before it. Read one at a time.', lineAt(script, other.index));
  }

  return first?.[1];
}

/** Adds what a registration command tells besides its variables. */
function withServer(config: ReadConfig, script: string): ReadConfig {
  const command = withoutComments(script).replace(/[\\`](?=\n)/g, ' ');
  const server = option(command, /\s(?:--server|-Server)[\s=]+["']?(?!-)([^\s"';]+)/gi);
  const caChecksum = option(command, /\s(?:--ca-checksum|-CaChecksum)[\s=]+["']?([\da-f]{64})\b/gi);
  const serverUrl = server?.includes('$') || hasUnknown(server ?? '') ? undefined : server;
  const isWindows = command.includes('/wins-agent-install.ps1');

  return {
    ...config,
    format: 'registration-command',
    consumer: 'agent',
    input: { ...config.input, ...serverUrl && { serverUrl }, ...isWindows && { os: 'windows' } },
    notes: serverUrl ? config.notes : [...config.notes, 'The command does not give its server URL as plain text, so the URL is not checked.'],
    ...caChecksum && { caChecksum },
  };
}

export const uneditedCommand: Reader = {
  recognises: (source) => isRegistrationCommand(source.text) && readUneditedCommand(source) !== undefined,
  read: (source) => [withServer(readUneditedCommand(source) as ReadConfig, source.text)],
};

/** The files that such a script writes, and its other commands, keep their own consumers. */
export const editedCommand: Reader = {
  recognises: ({ text }) => isRegistrationCommand(text),
  read: (source) => (!source.text.startsWith('#!') && powerShell.recognises(source) ? powerShell.read(source) : readShell(source))
    .map((config) => config.name === undefined ? withServer(config, source.text) : config),
};

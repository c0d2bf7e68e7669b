import type { EnvVar } from '../model/types';
import { withPath } from './server-address';

export interface RegistrationInput {
  env: EnvVar[];
  serverUrl: string;
  token: string;
  clusterId: string;
  caChecksum?: string;
}

export interface RegistrationCommands {
  nodeCommand: string;
  insecureNodeCommand: string;
  windowsNodeCommand: string;
  insecureWindowsNodeCommand: string;
  command: string;
  insecureCommand: string;
  manifestUrl: string;
}

const NO_COMMANDS: RegistrationCommands = {
  nodeCommand: '',
  insecureNodeCommand: '',
  windowsNodeCommand: '',
  insecureWindowsNodeCommand: '',
  command: '',
  insecureCommand: '',
  manifestUrl: '',
};

/**
 * Rancher's own text, byte for byte, before the dashboard appends roles. Rancher escapes nothing, so neither do we.
 * Every field is empty when the server URL is empty or Go cannot parse it.
 */
export function registrationCommands({ env, serverUrl, token, clusterId, caChecksum }: RegistrationInput): RegistrationCommands {
  const root = withPath(serverUrl, '');
  const manifestUrl = withPath(serverUrl, `/v3/import/${ token }_${ clusterId }.yaml`);

  if (!serverUrl || root === undefined || manifestUrl === undefined) {
    return { ...NO_COMMANDS };
  }

  const variables = env.filter(({ value }) => value);
  const shellVariables = variables.map(({ name, value }) => `${ name }="${ value }"`).join(' ');
  const powerShellVariables = variables.map(({ name, value }) => `$env:${ name }="${ value }";`).join(' ');

  const linux = (curl: string): string => [
    `${ shellVariables } ${ curl } -fL ${ root }/system-agent-install.sh | sudo ${ shellVariables } sh -s -`,
    `--server ${ root } --label 'cattle.io/os=linux' --token ${ token }`,
    ...caChecksum ? [`--ca-checksum ${ caChecksum }`] : [],
  ].join(' ');

  const windows = (curl: string): string => [
    `${ powerShellVariables } ${ curl } -fL ${ root }/wins-agent-install.ps1 -o install.ps1;`,
    'Set-ExecutionPolicy Bypass -Scope Process -Force;',
    `./install.ps1 -Server ${ root } -Label 'cattle.io/os=windows' -Token ${ token } -Worker`,
    ...caChecksum ? [`-CaChecksum ${ caChecksum }`] : [],
  ].join(' ');

  return {
    nodeCommand: linux('curl'),
    insecureNodeCommand: linux('curl --insecure'),
    windowsNodeCommand: windows('curl.exe'),
    insecureWindowsNodeCommand: windows('curl.exe --insecure'),
    command: `kubectl apply -f ${ manifestUrl }`,
    insecureCommand: `curl --insecure -sfL ${ manifestUrl } | kubectl apply -f -`,
    manifestUrl,
  };
}

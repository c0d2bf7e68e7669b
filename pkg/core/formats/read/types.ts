import type { EnvVar, ProxyInput } from '../../model/types';

type ScriptFormat = 'shell' | 'systemd' | 'powershell' | 'cmd' | 'registration-command';
type DataFormat = 'cluster' | 'variables' | 'proxy-input' | 'helm-values' | 'terraform';

export type Format = ScriptFormat | DataFormat;

/** The proxy settings of one cluster, as read from text. */
export interface ReadConfig {
  input: ProxyInput & { env: EnvVar[] };
  /** `shell` covers env files too. */
  format: Format;
  /** The cluster's name, where the text gives one. */
  name?: string;
  /** From a registration command. */
  caChecksum?: string;
  /** The lists that the text adds to, as `NO_PROXY=$NO_PROXY,host` does. `input` holds only the added entries. */
  extended?: string[];
  /** What was assumed or left out while reading. Show them: they may change what the findings mean. */
  notes: string[];
}

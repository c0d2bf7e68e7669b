import type { ClusterContext } from '../../model/cluster-context';
import type { EnvVar } from '../../model/types';
import { clusterYaml } from './cluster-yaml';
import { envFile } from './env-file';
import { exportedEnv } from './exported-env';
import { helmArguments, helmValues } from './helm';
import { terraform } from './terraform';

export type ExportFormat = 'cluster-yaml' | 'terraform' | 'helm-values' | 'helm-arguments' | 'env-file';

export interface ExportOptions {
  /** Off by default: a placeholder stands for the password, and a comment says so. */
  includePassword?: boolean;
}

export interface Export {
  text: string;
  fileName: string;
}

interface Exporter {
  write: (env: EnvVar[], context: ClusterContext) => string;
  suffix: string;
  remark?: string;
  /** Whether the format can hold a `valueFrom`. */
  keepsReferences?: boolean;
  /** Arguments are pasted at the end of a command, where a comment before them would cut them off. */
  commentsLast?: boolean;
}

const EXPORTERS: Record<ExportFormat, Exporter> = {
  'cluster-yaml': { write: clusterYaml, suffix: '.yaml', remark: 'Proxy settings only: merge them into the cluster\'s YAML. Do not apply this on its own.', keepsReferences: true },
  terraform: { write: terraform, suffix: '.tf', remark: 'Proxy settings only: merge them into the cluster\'s resource.' },
  'helm-values': { write: helmValues, suffix: '-values.yaml', remark: 'For Rancher\'s own chart: these set the proxy of the Rancher server.', keepsReferences: true },
  'helm-arguments': { write: helmArguments, suffix: '-helm-arguments.txt', commentsLast: true },
  'env-file': { write: envFile, suffix: '.env' },
};

export const EXPORT_FORMATS = Object.keys(EXPORTERS) as ExportFormat[];

/** Writes a cluster's proxy variables for another tool. `readConfig` reads every format back. */
export function exportConfig(context: ClusterContext, format: ExportFormat, { includePassword = false }: ExportOptions = {}): Export {
  const { write, suffix, remark, keepsReferences = false, commentsLast } = EXPORTERS[format];
  const { env, remarks } = exportedEnv(context.input.env, includePassword, keepsReferences);
  const comments = [...remark ? [remark] : [], ...remarks].map((sentence) => `# ${ sentence }\n`).join('');
  const body = write(env, context);
  const stem = context.name?.replace(/[^\w-]+/g, '-').replace(/^-+/, '').slice(0, 63);

  return { text: commentsLast ? body + comments : comments + body, fileName: `${ stem ? `${ stem }-` : '' }proxy${ suffix }` };
}

import type { ClusterContext } from '../../model/cluster-context';
import type { EnvVar } from '../../model/types';
import { isRegistered } from './cluster-yaml';
import { nodeConfig } from './node-config';
import { spellOutUnprintable } from '../../text/unprintable';

/** `${` and `%{` start a template, and are escaped by doubling. After another `$` or `%` that is ambiguous, so there the brace is escaped. */
function hclString(value: string): string {
  const escaped = spellOutUnprintable(value.replace(/["\\]/g, '\\$&'))
    .replace(/([$%]?)([$%])\{/g, (_, before: string, mark: string) => before ? `${ before }${ mark }\\u007b` : `${ mark }${ mark }{`);

  return `"${ escaped }"`;
}

/** Aligned as `terraform fmt` aligns them. */
function attributes(values: Record<string, string | undefined>): string[] {
  const entries = Object.entries(values).filter(([, value]) => value !== undefined);
  const width = Math.max(...entries.map(([name]) => name.length));

  return entries.map(([name, value]) => `${ name.padEnd(width) } = ${ hclString(value ?? '') }`);
}

function nest(opening: string, lines: string[], closing: string = '}'): string[] {
  return [opening, ...lines.map((line) => line && `  ${ line }`), closing];
}

export function terraform(env: EnvVar[], context: ClusterContext): string {
  const name = context.name || 'my-cluster';
  const label = name.replace(/[^a-z\d_]/gi, '_').replace(/^\d/, '_$&');
  const registered = isRegistered(context);
  const config = registered ? undefined : nodeConfig(context.input);
  const lines = nest(`resource "${ registered ? 'rancher2_cluster' : 'rancher2_cluster_v2' }" "${ label }" {`, [
    ...attributes(registered ? { name } : { name, fleet_namespace: context.namespace || undefined, kubernetes_version: context.input.kubernetesVersion ?? '' }),
    ...env.flatMap(({ name, value }) => ['', ...nest('agent_env_vars {', attributes({ name, value }))]),
    ...config ? ['', ...nest('rke_config {', nest('machine_global_config = yamlencode({', attributes(config), '})'))] : [],
  ]);

  return `${ lines.join('\n') }\n`;
}

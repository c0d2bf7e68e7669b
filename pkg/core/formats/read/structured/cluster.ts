import { inputFromCluster } from '../../../cluster/from-cluster';
import { asText, isRecord } from '../../../model/narrow';
import type { ReadConfig } from '../types';
import { readEnvList } from './env-list';
import { type Place } from './place';

const STEVE_TYPE = /^(provisioning|management)\.cattle\.io\.cluster$/;
const SEARCH_DEPTH = 3;

/** A Rancher Cluster, or a part of one that holds the variables. Cluster API has a kind of the same name. */
export function isCluster({ apiVersion, kind, type, spec }: Record<string, unknown>): boolean {
  if (kind === undefined) {
    return STEVE_TYPE.test(asText(type)) || (isRecord(spec) && ('agentEnvVars' in spec || 'rkeConfig' in spec));
  }

  return kind === 'Cluster' && (apiVersion === undefined || /^(?:provisioning|management|fleet)\.cattle\.io\//.test(asText(apiVersion)));
}

/** Kubernetes drops a misspelt or misplaced key without a word, and the cluster then has no proxy. */
function refuseMisplacedVariables(value: Record<string, unknown>, place: Place, depth: number = 0): void {
  for (const [key, child] of Object.entries(value)) {
    if (/^agent[-_]?env/i.test(key) && Array.isArray(child) && child.length > 0) {
      place.at(key).refuse('Rancher ignores these variables here. They belong directly under spec, as agentEnvVars.');
    }
    if (isRecord(child) && key !== 'status' && depth < SEARCH_DEPTH) {
      refuseMisplacedVariables(child, place.at(key), depth + 1);
    }
  }
}

export function readCluster(cluster: Record<string, unknown>, place: Place): ReadConfig {
  const spec = isRecord(cluster.spec) ? cluster.spec : {};
  const env = readEnvList(spec.agentEnvVars, place.at('spec', 'agentEnvVars'));
  const isManagement = asText(cluster.apiVersion ?? cluster.type).startsWith('management.');
  // Without rkeConfig, a cluster that Rancher has stored is an imported one, and one written by hand is an excerpt.
  const isExcerpt = !isManagement && !spec.rkeConfig && !cluster.status;
  const isImportedTwin = !isManagement && !spec.rkeConfig && !isExcerpt;
  const name = asText(spec.displayName) || (isRecord(cluster.metadata) ? asText(cluster.metadata.name) : '');

  if (env.length === 0) {
    refuseMisplacedVariables(cluster, place);
  }

  return {
    input: { ...inputFromCluster(isExcerpt ? { ...cluster, spec: { ...spec, rkeConfig: {} } } : cluster), env },
    format: 'cluster',
    ...name && { name },
    notes: isImportedTwin ? ['This cluster has no rkeConfig, so Rancher uses the variables of its management.cattle.io Cluster. Check that one.'] : [],
  };
}

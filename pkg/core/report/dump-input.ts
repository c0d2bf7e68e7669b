import { usesProxy } from '../config/env';
import { inputFromCluster } from '../config/from-cluster';
import { identifyCluster, isManagementCluster, type ClusterIdentity } from '../propagation/cluster-identity';
import { isKnownType } from '../propagation/inventory';
import { at, text } from '../propagation/narrow';
import { narrowObject } from '../propagation/slim';
import type { PropagationInput, UnreadInput } from '../propagation/types';
import { listOf } from '../propagation/wording';
import { ReadError } from '../reader/read-error';
import { unreadSourceOf } from './read-dump';

/** Each as `readDump` gives it. */
export interface Dumps {
  cluster: object[];
  downstream?: object[];
  local?: object[];
}

interface NeededKind {
  kind: string;
  source: string;
  when: (cluster: ClusterIdentity) => boolean;
}

const isProvisioned = ({ kind }: ClusterIdentity): boolean => kind === 'provisioned';

/** Kinds that a working cluster always has. Jobs are not among them: they expire, and Fleet deletes its own. */
const NEEDED_DOWNSTREAM: NeededKind[] = [
  { kind: 'Node', source: 'nodes', when: isProvisioned },
  { kind: 'Deployment', source: 'agent-deployments', when: ({ kind }) => kind !== 'local' },
  { kind: 'Pod', source: 'static-pods', when: (cluster) => isProvisioned(cluster) && cluster.distribution === 'rke2' },
  { kind: 'Plan', source: 'plans', when: (cluster) => isProvisioned(cluster) && usesProxy(inputFromCluster(cluster.holder ?? {}).env) },
];

const nameOf = (object: unknown): string => text(at(object, 'metadata', 'name'));

function rancherClusters(objects: object[]): object[] {
  return objects.filter((object) => at(object, 'kind') === 'Cluster' && /^(?:$|(?:provisioning|management)\.cattle\.io\/)/.test(text(at(object, 'apiVersion'))));
}

function chooseCluster({ cluster: given, local = [] }: Dumps): Pick<PropagationInput, 'cluster' | 'managementCluster'> {
  const clusters = rancherClusters(given);
  const provisioning = clusters.filter((object) => !isManagementCluster(object));
  const [cluster, another] = provisioning.length ? provisioning : clusters;

  if (!cluster) {
    throw new ReadError('The cluster file holds no Cluster of provisioning.cattle.io or management.cattle.io.');
  }
  if (another) {
    throw new ReadError(`The cluster file holds several clusters (${ listOf((provisioning.length ? provisioning : clusters).map(nameOf)) }). Dump one by its name.`);
  }
  if (!provisioning.length) {
    return { cluster };
  }

  const id = text(at(cluster, 'status', 'clusterName'));
  const [only, second] = clusters.filter(isManagementCluster);
  const byId = rancherClusters([...given, ...local]).find((object) => isManagementCluster(object) && nameOf(object) === id);

  return { cluster, managementCluster: id || second ? byId : only };
}

function kindsIn(objects: object[]): Set<string> {
  return new Set(objects.map(narrowObject).filter(isKnownType).map(({ kind }) => kind));
}

function lackingKinds(cluster: ClusterIdentity, { downstream, local }: Dumps): UnreadInput[] {
  const downstreamKinds = kindsIn(downstream ?? []);
  const localKinds = kindsIn(local ?? []);
  const lacking = NEEDED_DOWNSTREAM
    .filter(({ kind, when }) => when(cluster) && !downstreamKinds.has(kind))
    .map(({ kind, source }) => ({ source, reason: downstream ? `The downstream dump holds no ${ kind }.` : 'No downstream dump was given.' }));

  return local && cluster.kind !== 'local' && !localKinds.has('Deployment') && !localKinds.has('Machine')
    ? [...lacking, { source: 'server-deployments', reason: 'The local dump holds no Deployment and no Machine.' }]
    : lacking;
}

/** Picks the cluster, and names in `unread` whatever the dumps should hold but do not. */
export function inputFromDumps(dumps: Dumps): PropagationInput {
  const { cluster, managementCluster } = chooseCluster(dumps);
  const { downstream, local } = dumps;
  const failed = [...downstream ?? [], ...local ?? []].map(unreadSourceOf).filter(Boolean).map((source) => ({ source, reason: 'kubectl could not get it.' }));
  const lacking = lackingKinds(identifyCluster(cluster, managementCluster), dumps).filter(({ source }) => !failed.some((other) => other.source === source));
  const settings = dumps.cluster.filter((object) => at(object, 'kind') === 'Setting').map(narrowObject);
  const setting = (name: string): string | undefined => settings.find(({ metadata }) => metadata.name === name)?.value;

  return {
    cluster,
    managementCluster,
    downstream,
    local,
    unread: [...failed, ...lacking],
    serverUrl: setting('server-url'),
    systemDefaultRegistry: setting('system-default-registry'),
    rancherVersion: setting('server-version'),
  };
}

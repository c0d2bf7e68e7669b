// Answers the node check's Jobs from the simulated hosts. No script runs, so every connection passes.
import { type Host, valueOf } from '../clusters/host';
import type { SimulatedCluster } from '../clusters/simulated-cluster';
import { condition, digest, ownerReference } from '../objects/metadata';
import { JOB } from '../store/kinds';
import { timestamp } from '../store/object-store';
import { valueAt } from '../store/selectors';
import type { EnvVar, Fields, KubeObject, Metadata } from '../store/types';

const NAMES = ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'];

const effective = (env: EnvVar[], name: string): string => valueOf(env, name) ?? valueOf(env, name.toLowerCase()) ?? '';
const addressOf = (url: string): string => url.replace(/^.*(?:@|:\/\/)/, '');
const entriesNotIn = (list: string, other: string): string | undefined => list.split(',').filter((entry) => !other.split(',').includes(entry)).join(' ').slice(0, 200) || undefined;

function compare(name: string, actual: string, expected: string): Fields[] {
  if (actual === expected) {
    return actual ? [{ name, state: 'same' }] : [];
  }
  if (!actual) {
    return [{ name, state: 'missing' }];
  }
  const state = expected ? 'differs' : 'leftover';

  if (name === 'NO_PROXY') {
    return [{ name, state, lacks: entriesNotIn(expected, actual), extra: entriesNotIn(actual, expected) }];
  }

  return [{ name, state: addressOf(actual) === addressOf(expected) ? 'credentials' : state, address: addressOf(actual) }];
}

function resultFor(cluster: SimulatedCluster, host: Host): Fields {
  const place = (kind: string, name: string, env: EnvVar[]): Fields => ({
    kind,
    name,
    variables: NAMES.flatMap((each) => compare(each, effective(env, each), effective(cluster.env, each))),
  });
  const serviceFile = cluster.distribution === 'k3s' ? `/etc/systemd/system/${ host.role === 'server' ? 'k3s' : 'k3s-agent' }.service.env` : '/var/lib/rancher/rke2/system-agent-installer/rke2-sa.env';
  const places = [
    place('agent-file', '/etc/systemd/system/rancher-system-agent.env', host.agentEnv),
    place('service-file', serviceFile, host.serviceEnv),
    place('agent', 'rancher-system-agent', host.agentEnv),
    place('containerd', 'containerd', host.serviceEnv),
  ];
  const destination = `${ addressOf(cluster.rancher.setting('server-url')).replace(/\/.*/, '') }:443`;

  return { version: 1, places: cluster.provisioned ? places : [], checks: [{ status: 'PASS', check: 'rancher', code: 'ok', destination }] };
}

function finish(cluster: SimulatedCluster, job: KubeObject, host: Host): void {
  const { name, namespace, uid } = job.metadata;
  const { metadata, spec } = job.spec?.template as { metadata: Metadata; spec: Fields };
  const terminated = { exitCode: 0, reason: 'Completed', message: JSON.stringify(resultFor(cluster, host)) };

  cluster.store.put({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { ...metadata, name: `${ name }-${ digest(name, 5) }`, namespace, labels: { ...metadata.labels, 'job-name': name }, ownerReferences: [ownerReference('batch/v1', 'Job', name, uid)] },
    spec,
    status: { phase: 'Succeeded', containerStatuses: [{ name: 'check', restartCount: 0, state: { terminated } }] },
  });
  cluster.store.put({ ...job, status: { succeeded: 1, completionTime: timestamp(), conditions: [condition('Complete', true)] } });
}

export function runNodeChecks(cluster: SimulatedCluster): void {
  for (const job of cluster.store.list(JOB).filter(({ metadata, status }) => !status && metadata.labels?.['proxy-assistant/node-check'])) {
    const host = cluster.hosts.find(({ name }) => name === valueAt(job, 'spec.template.spec.nodeName'));

    if (host) {
      finish(cluster, job, host);
    }
  }
}

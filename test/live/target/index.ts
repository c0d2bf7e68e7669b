import { randomBytes } from 'node:crypto';
import { afterAll, vi } from 'vitest';
import { describeFailure } from '~/pkg/client/api-error';
import { collect } from '~/pkg/client/pages';
import { stevePages } from '~/pkg/client/steve';
import { PREFIX } from './live-rancher';
import { realRancher } from './real-rancher';
import { sandboxRancher } from './sandbox-rancher';

export const rancher = await (process.env.API ? realRancher(process.env) : sandboxRancher());

afterAll(() => rancher.close());

export const CLUSTERS = '/v1/provisioning.cattle.io.clusters/fleet-default';

export const get = (path: string, query = {}) => rancher.admin.get(path, query);

export const list = (type: string, connection = rancher.admin) => collect(stevePages(connection, { type }));

export const newName = () => PREFIX + randomBytes(3).toString('hex');

/** Rancher's controllers and caches take a moment. */
export const eventually = (check) => vi.waitFor(check, { timeout: 60_000 * rancher.timeScale, interval: 500 * rancher.timeScale });

/** `ok`, or the kind of failure that the product makes of the reply. */
export const outcome = (request: Promise<unknown>) => request.then(() => 'ok', (error) => describeFailure(error).kind);

export async function setting(name: string): Promise<string> {
  const stored = await get(`/v1/management.cattle.io.settings/${ name }`);

  return stored.value || stored.default || '';
}

/** The downstream clusters whose agent has connected at some time, and is or is not connected now. */
export async function clusterIds(connected: boolean): Promise<string[]> {
  const clusters = await list('management.cattle.io.cluster');
  const isHosted = ({ spec }) => spec.eksConfig || spec.aksConfig || spec.gkeConfig;

  return clusters
    .filter((cluster) => !cluster.spec.internal && !isHosted(cluster) && cluster.status?.version)
    .filter(({ status }) => status.conditions.some((each) => each.type === 'Connected' && each.status === (connected ? 'True' : 'False')))
    .map(({ metadata }) => metadata.name);
}

/** A custom RKE2 cluster with no machines. */
export async function createCluster(agentEnvVars: object[] = []) {
  const name = newName();
  const kubernetesVersion = (await get('/v1-rke2-release/releases')).data.at(-1).id;

  await rancher.admin.send('POST', '/v1/provisioning.cattle.io.clusters', {
    metadata: { name, namespace: 'fleet-default' },
    spec: { kubernetesVersion, rkeConfig: {}, agentEnvVars },
  });
  const path = `${ CLUSTERS }/${ name }`;

  rancher.deleteLater(path);
  const id = await eventually(async () => (await get(path)).status.clusterName || Promise.reject(new Error(`${ name } has no management cluster.`)));

  return { name, path, id };
}

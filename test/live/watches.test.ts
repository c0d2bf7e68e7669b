import { expect, it, onTestFinished } from 'vitest';
import { kubernetesFeed, steveFeed } from '~/pkg/client/feeds';
import { Follower } from '~/pkg/client/follower';
import { watch } from '~/pkg/client/watch';
import { clusterIds, createCluster, eventually, rancher } from './target';

const [connected] = await clusterIds(true);

/** Lists, then watches from there. Resolves to `started`, or to the reason why the watch ended first. */
async function startWatch(feed) {
  const stopping = new AbortController();
  let revision = '';

  onTestFinished(() => stopping.abort());
  for await (const page of feed.pages(stopping.signal)) {
    revision = page.revision;
  }

  return new Promise((resolve) => watch(feed.changesSince(revision), ({ type }) => resolve(type), stopping.signal).then(resolve));
}

it.for([['the local cluster', 'local'], ['a downstream cluster', connected]])('watches the Kubernetes API of %s over a WebSocket', async ([, clusterId], { skip }) => {
  skip(!clusterId, 'No downstream cluster is connected.');
  expect(await startWatch(kubernetesFeed(rancher.admin, { clusterId, path: '/api/v1/nodes' }))).toBe('started');
});

it('watches Machines through Steve', async () => {
  expect(await startWatch(steveFeed(rancher.admin, { type: 'cluster.x-k8s.io.machine', namespace: 'fleet-default', filter: 'spec.clusterName=none' }))).toBe('started');
});

it.runIf(rancher.mayWrite).each([
  ['Steve', steveFeed(rancher.admin, { type: 'provisioning.cattle.io.cluster', namespace: 'fleet-default' })],
  ['Kubernetes', kubernetesFeed(rancher.admin, { clusterId: 'local', path: '/apis/provisioning.cattle.io/v1/namespaces/fleet-default/clusters' })],
])('hears from %s, without polling, that a cluster was created and deleted', async (_, feed) => {
  const phases = new Set();
  const follower = new Follower(feed, ({ metadata }) => metadata.name, (change) => change === 'state' && phases.add(follower.state.phase));

  onTestFinished(() => follower.stop());
  await eventually(() => expect(follower.state.phase).toBe('live'));
  const { name, path } = await createCluster();

  await eventually(() => expect([...follower.objects.values()]).toContain(name));
  await rancher.admin.send('DELETE', path);
  await eventually(() => expect([...follower.objects.values()]).not.toContain(name));
  expect([...phases]).toEqual(['live']);
});

import { defineStore } from 'pinia';
import { shallowRef, type ShallowRef } from 'vue';
import type { Settings } from '~/pkg/core/cluster/context-from-cluster';
import { buildOverview, type Overview } from '~/pkg/core/status/overview/build-overview';
import { summarizeProxy, type ProxySummary } from '~/pkg/core/status/overview/proxy-summary';
import { runInSlices } from '~/pkg/client/run-in-slices';
import { describeFailure } from '~/pkg/client/api-error';
import { readClusterLists, readServerEnv, type ClusterLists } from '~/pkg/client/cluster-lists';

export type ServerProxy = { state: 'read'; proxy: ProxySummary } | { state: 'loading' | 'denied' | 'not-found' } | { state: 'failed'; message: string };

interface OverviewStore {
  /** Absent until the lists have been read once. It holds no password. */
  overview: ShallowRef<Overview | undefined>;
  failures: ShallowRef<ClusterLists['failures']>;
  server: ShallowRef<ServerProxy>;
  loading: ShallowRef<boolean>;
  load(settings: Settings): Promise<void>;
  clear(): void;
}

async function readServerProxy(signal: AbortSignal): Promise<ServerProxy> {
  try {
    const env = await readServerEnv(signal);

    return env ? { state: 'read', proxy: summarizeProxy(env) } : { state: 'not-found' };
  } catch (error) {
    const { kind, message } = describeFailure(error);

    return kind === 'forbidden' || kind === 'unauthorized' ? { state: 'denied' } : { state: 'failed', message };
  }
}

export const useOverviewStore = defineStore('proxy-overview', (): OverviewStore => {
  const overview = shallowRef<Overview>();
  const failures = shallowRef<ClusterLists['failures']>([]);
  const server = shallowRef<ServerProxy>({ state: 'loading' });
  const loading = shallowRef(false);
  let current: AbortController | undefined;

  async function loadServer(signal: AbortSignal): Promise<void> {
    const proxy = await readServerProxy(signal);

    if (!signal.aborted) {
      server.value = proxy;
    }
  }

  async function loadClusters(settings: Settings, signal: AbortSignal): Promise<void> {
    const lists = await readClusterLists(signal);
    const { result: built } = await runInSlices(buildOverview(lists.clusters, settings), signal);

    if (!signal.aborted) {
      overview.value = built;
      failures.value = lists.failures;
      loading.value = false;
    }
  }

  return {
    overview,
    failures,
    server,
    loading,

    async load(settings) {
      current?.abort();
      current = new AbortController();
      loading.value = true;
      await Promise.all([loadClusters(settings, current.signal), loadServer(current.signal)]);
    },

    clear() {
      current?.abort();
      overview.value = undefined;
      failures.value = [];
      server.value = { state: 'loading' };
    },
  };
});

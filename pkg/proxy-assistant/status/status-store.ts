import { defineStore, type SetupStoreDefinition } from 'pinia';
import { computed, markRaw, shallowRef, type ComputedRef, type ShallowRef } from 'vue';
import type { PropagationInput } from '~/pkg/core/propagation/types';
import { rancher } from '../api/connection';
import { LiveStatus, type Status, type Subject } from './reading/live-status';
import { oldestRead, unreadGroups, type UnreadGroup } from './reading/unread-sources';

export interface StatusStore {
  /** Absent while nothing is followed, and until the first assessment. */
  status: ShallowRef<Status | undefined>;
  unread: ComputedRef<UnreadGroup[]>;
  polledAt: ComputedRef<number | undefined>;
  follow(subject: Subject): void;
  retryNow(): void;
  stop(): void;
  input(): PropagationInput | undefined;
}

function setUp(): StatusStore {
  // Vue's proxies would multiply the memory of 20,000 rows by eight.
  const status = shallowRef<Status>();
  const sources = computed(() => status.value?.sources ?? []);
  let live: LiveStatus | undefined;

  return {
    status,
    unread: computed(() => unreadGroups(sources.value)),
    polledAt: computed(() => oldestRead(sources.value, 'polling')),

    follow(subject) {
      live?.update(subject);
      live ??= new LiveStatus(rancher, subject, (next) => {
        status.value = markRaw(next);
      });
    },

    retryNow: () => live?.retryNow(),
    input: () => live?.input(),

    stop() {
      live?.stop();
      live = undefined;
      status.value = undefined;
    },
  };
}

let stores = 0;

/** A new store for each panel: older dashboards can show two at once, and one cluster's page may mount before another's is gone. */
export function defineStatusStore(): SetupStoreDefinition<string, StatusStore> {
  return defineStore(`proxy-status-${ ++stores }`, setUp);
}

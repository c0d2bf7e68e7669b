import { assessInSteps } from '~/pkg/core/status/assess/assess-propagation';
import { clusterFacts, type ClusterFacts } from '~/pkg/core/status/assess/cluster-facts';
import { identifyCluster } from '~/pkg/core/cluster/cluster-identity';
import { sourcesFor } from '~/pkg/core/status/assess/sources';
import type { Assessment, PropagationInput } from '~/pkg/core/status/assess/types';
import type { Connection } from '~/pkg/client/connection';
import type { FeedChange } from '~/pkg/client/follower';
import { Batcher } from './batcher';
import { ClusterReader, type SourceState } from './cluster-reader';
import { isLoading, unreadInputs } from './unread-sources';

/** What the dashboard already holds. */
export type Subject = Pick<PropagationInput, 'cluster' | 'managementCluster' | 'serverUrl' | 'systemDefaultRegistry' | 'rancherVersion'>;

/** An assessment, with the state that the sources were in when it was made. */
export interface Status {
  assessment: Assessment;
  sources: SourceState[];
  facts: ClusterFacts;
}

interface Listener {
  onStatus(status: Status): void;
  /** A fault of our own: the last status can no longer be trusted. */
  onFault(error: unknown): void;
}

/** Reads one cluster and publishes a new status whenever its objects, its sources or the cluster itself change. */
export class LiveStatus {
  private readonly reader: ClusterReader;
  private readonly batcher = new Batcher(() => this.assess(), (error) => this.listener.onFault(error));
  private awaitsFirstNodes = true;

  constructor(connection: Connection, private subject: Subject, private readonly listener: Listener) {
    const { id, name } = identifyCluster(subject.cluster, subject.managementCluster);

    this.reader = new ClusterReader(connection, { id, name }, (change) => this.onChange(change));
    this.update(subject);
  }

  /** Takes a newer copy of the same cluster. */
  update(subject: Subject): void {
    this.subject = subject;
    this.reader.follow(sourcesFor(subject.cluster, subject.managementCluster));
    this.batcher.request('soon');
  }

  input(): PropagationInput {
    return { ...this.subject, downstream: this.reader.objects('downstream'), local: this.reader.objects('local'), unread: unreadInputs(this.reader.states()) };
  }

  retryNow(): void {
    this.reader.retryNow();
  }

  stop(): void {
    this.reader.stop();
    this.batcher.stop();
  }

  /**
   * The first nodes are shown at once; later pages wait for the end of their list.
   * The end of loading, and any fault or recovery after it, can change the verdict, so they are urgent too.
   */
  private onChange(change: FeedChange): void {
    if (change !== 'loading') {
      this.batcher.request(change === 'state' && !isLoading(this.reader.states()) ? 'now' : 'soon');
    } else if (this.awaitsFirstNodes) {
      this.batcher.request('now');
    }
  }

  private* assess(): Generator<void, void> {
    const sources = this.reader.states();
    const input = this.input();
    // The first pages of nodes would pass for all of them.
    const hasAllNodes = sources.every(({ source, state }) => source.kind !== 'Node' || (state.phase !== 'loading' && state.phase !== 'failed'));
    const facts = clusterFacts(hasAllNodes ? input : { ...input, downstream: [] });

    yield;
    const assessment = yield* assessInSteps(input);

    this.awaitsFirstNodes = !hasAllNodes && !assessment.nodes.some(({ evidence }) => evidence[0]?.kind === 'Node');
    // Publishing starts a render, which gets a task of its own when this one is used up.
    yield;
    this.listener.onStatus({ assessment, sources, facts });
  }
}

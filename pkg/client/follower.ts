import { describeFailure, type Failure } from './api-error';
import type { Feed } from './feeds';
import { Mirror, type Keep } from './mirror';
import { Pause, pollInterval, retryDelay } from './pacing';
import { SILENCE_LIMIT_MS, watch, type WatchEvent } from './watch';

/** Only `live` and `polling` vouch for the objects. `readAt` is when they were last known to be right. */
export type FeedState =
  | { phase: 'loading' }
  | { phase: 'live' }
  | { phase: 'polling'; readAt: number }
  | { phase: 'stale'; readAt: number; failure?: Failure }
  | { phase: 'failed'; failure: Failure };

/** `loading` objects belong to the first list, which ends in a change of state. */
export type FeedChange = 'loading' | 'objects' | 'state';

/**
 * Servers and gateways end healthy watches, often all at once, and Chromium then holds new sockets back for up to 5 s.
 * A watch that resumes within this time is not reported.
 */
const RESUME_GRACE_MS = 7_000;
const RELIST_GRACE_MS = 1_000;
const POLL_GRACE_MS = 3_000;

/** A gateway that cuts every watch short is as good as one that refuses them. */
const SHORT_WATCH_MS = 5_000;
const MAX_SHORT_WATCHES = 3;

/** Keeps one list current: lists, watches, polls where watches are refused, and tries again after any failure. */
export class Follower<T> {
  state: FeedState = { phase: 'loading' };
  readonly objects: Mirror<T>;

  private readonly stopping = new AbortController();
  private readonly pause = new Pause();
  private staleTimer?: ReturnType<typeof setTimeout>;
  private readAt?: number;
  private shortWatches = 0;

  constructor(private readonly feed: Feed, keep: Keep<T>, private readonly onChange: (change: FeedChange) => void) {
    this.objects = new Mirror(keep, () => {
      if (!this.stopping.signal.aborted) {
        onChange(this.state.phase === 'loading' ? 'loading' : 'objects');
      }
    });
    void this.run(this.stopping.signal);
  }

  /** Cuts short the wait before the next attempt or poll. */
  retryNow(): void {
    this.pause.skip();
  }

  stop(): void {
    this.stopping.abort();
    this.pause.skip();
    clearTimeout(this.staleTimer);
    this.objects.clear();
  }

  private async run(signal: AbortSignal): Promise<void> {
    for (let failures = 0; !signal.aborted;) {
      try {
        await this.listAndWatch(signal);
        failures = 0;
      } catch (error) {
        if (!signal.aborted) {
          const failure = describeFailure(error);

          this.fail(failure);
          await this.pause.wait(retryDelay(failure, failures++));
        }
      }
    }
  }

  private async listAndWatch(signal: AbortSignal): Promise<void> {
    const listedAt = Date.now();
    const revision = await this.objects.load(this.feed.pages(signal));
    const duration = Date.now() - listedAt;

    signal.throwIfAborted();
    this.readAt = listedAt;
    this.enter(this.state.phase === 'polling' ? { phase: 'polling', readAt: listedAt } : { phase: 'live' });

    if (await this.watchFrom(revision, signal) === 'poll' && !signal.aborted) {
      this.enter({ phase: 'polling', readAt: this.readAt });
      await this.pause.wait(pollInterval(duration));
      this.staleAfter(POLL_GRACE_MS + 2 * duration);
    }
  }

  /** Watches, and resumes, for as long as it can. */
  private async watchFrom(listRevision: string, signal: AbortSignal): Promise<'list' | 'poll'> {
    let revision = listRevision;

    const onEvent = (event: WatchEvent): void => {
      if (event.type === 'started') {
        return this.enter({ phase: 'live' });
      }
      revision = event.revision || revision;
      if (event.type !== 'bookmark') {
        this.objects[event.type](event.object);
      }
    };

    for (let resuming = false; ; resuming = true) {
      const startedAt = Date.now();
      const end = await watch(this.feed.changesSince(revision), onEvent, signal);

      // A socket does not say why it was refused. If the last one worked, the cluster may be gone, and a list will tell.
      if (end === 'refused' && resuming) {
        this.staleAfter(RELIST_GRACE_MS);

        return 'list';
      }
      if (end === 'refused') {
        return 'poll';
      }
      this.shortWatches = Date.now() - startedAt < SHORT_WATCH_MS ? this.shortWatches + 1 : 0;
      if (this.shortWatches > MAX_SHORT_WATCHES) {
        return 'poll';
      }
      // A watch that expires at once has vouched for nothing since the list.
      if (end !== 'expired' || !this.shortWatches) {
        this.readAt = Date.now() - (end === 'silent' ? SILENCE_LIMIT_MS : 0);
      }
      // Steve's SQL cache gives no revision for a type that has no objects yet, so there is no place to resume from.
      if (end === 'expired' || !revision) {
        this.staleAfter(RELIST_GRACE_MS);

        return 'list';
      }
      this.staleAfter(RESUME_GRACE_MS);
    }
  }

  private fail(failure: Failure): void {
    // What the user may no longer see, or what no longer exists, is not kept as old data.
    if (failure.kind === 'forbidden' || failure.kind === 'not-found') {
      this.objects.clear();
      this.readAt = undefined;
    }
    this.enter(this.readAt === undefined ? { phase: 'failed', failure } : { phase: 'stale', readAt: this.readAt, failure });
  }

  private staleAfter(ms: number): void {
    const { readAt } = this;

    clearTimeout(this.staleTimer);
    if (readAt !== undefined && !this.stopping.signal.aborted) {
      this.staleTimer = setTimeout(() => this.enter({ phase: 'stale', readAt }), ms);
    }
  }

  private enter(state: FeedState): void {
    clearTimeout(this.staleTimer);
    if (JSON.stringify(state) !== JSON.stringify(this.state)) {
      this.state = state;
      this.onChange('state');
    }
  }
}

import { Pause } from '~/pkg/client/pacing';

/** Long enough to gather the events of one burst. */
const GATHER_MS = 20;
const MIN_REST_MS = 150;
/** So the job takes a tenth of the page's time at most. */
const REST_PER_WORK = 9;
const SLICE_MS = 12;

/** A message, unlike a timer, is not slowed in a background tab. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();

    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}

/**
 * Runs a job after changes: once for many changes, in short slices so that the page stays responsive,
 * and with a rest in proportion to its cost, so that a stream of events cannot keep the page busy.
 */
export class Batcher {
  private readonly rest = new Pause();
  private due?: 'soon' | 'now';
  private running = false;
  private stopped = false;

  constructor(private readonly job: () => Generator<void, void>, private readonly onError: (error: unknown) => void) {}

  /** `now` skips the rest after the last run. */
  request(when: 'soon' | 'now'): void {
    this.due = this.due === 'now' ? 'now' : when;
    if (when === 'now') {
      this.rest.skip();
    }
    if (!this.running) {
      this.runWhileDue().catch(this.onError);
    }
  }

  stop(): void {
    this.stopped = true;
    this.rest.skip();
  }

  private async runWhileDue(): Promise<void> {
    this.running = true;
    try {
      while (this.due && !this.stopped) {
        await new Pause().wait(GATHER_MS);
        this.due = undefined;
        const worked = await this.runInSlices();

        if (this.due !== 'now' && !this.stopped) {
          await this.rest.wait(Math.max(MIN_REST_MS, REST_PER_WORK * worked));
        }
      }
    } finally {
      this.running = false;
    }
  }

  private async runInSlices(): Promise<number> {
    const steps = this.job();
    let worked = 0;

    for (let done = false; !done && !this.stopped; await nextTask()) {
      const start = performance.now();

      do {
        done = Boolean(steps.next().done);
      } while (!done && performance.now() - start < SLICE_MS);
      worked += performance.now() - start;
    }

    return worked;
  }
}

import { describeFailure } from './api-error';
import type { ApiObject } from './reply';

/** Small enough that parsing one page of the largest objects, and collecting its garbage, does not block the page for long. */
export const PAGE_SIZE = 100;

const MAX_ATTEMPTS = 3;

export interface Page {
  items: ApiObject[];
  /** Where a watch takes over. */
  revision: string;
  /** True at the start of a list, and again when it has to start over: drop the pages before it. */
  first: boolean;
}

/** Starts a list over when the server can no longer continue it. */
export async function* restartWhenExpired(read: () => AsyncGenerator<Page>): AsyncGenerator<Page> {
  for (let attempt = 1; ; attempt++) {
    try {
      return yield* read();
    } catch (error) {
      if (attempt === MAX_ATTEMPTS || describeFailure(error).kind !== 'expired') {
        throw error;
      }
    }
  }
}

export async function collect(pages: AsyncIterable<Page>): Promise<ApiObject[]> {
  let objects: ApiObject[] = [];

  for await (const page of pages) {
    objects = page.first ? page.items : objects.concat(page.items);
  }

  return objects;
}

import { ApiError, describeFailure, failureOf } from './api-error';
import type { Connection } from './connection';

interface Waiter {
  resolve: () => void;
  reject: (error: unknown) => void;
}

/**
 * Lets only `width` requests run at once. On HTTP/1.1 a browser has six connections for the whole dashboard, and a
 * disconnected cluster holds each request for 20 to 40 s. Once one request hears that, those in line fail with it,
 * and one request at a time asks again until the cluster answers. They also fail with a request that timed out
 * while nothing at all was answered, instead of each waiting as long in its turn.
 */
export function limitRequests(connection: Connection, width: number): Connection {
  const line: Waiter[] = [];
  let running = 0;
  let answers = 0;
  let disconnected = false;

  function admit(): void {
    while (line.length && running < (disconnected ? 1 : width)) {
      running++;
      line.shift()?.resolve();
    }
  }

  return {
    openSocket: (path, query) => connection.openSocket(path, query),

    async get(path, query, signal) {
      await new Promise<void>((resolve, reject) => {
        line.push({ resolve, reject });
        admit();
      });

      const answersBefore = answers;

      try {
        signal?.throwIfAborted();
        const reply = await connection.get(path, query, signal);

        answers++;
        disconnected = false;

        return reply;
      } catch (error) {
        if (signal?.aborted) {
          throw error;
        }
        const { kind } = describeFailure(error);

        // A gateway may give up before Rancher does. That is no sign that the cluster is back.
        disconnected = kind === 'disconnected' || (disconnected && kind === 'timeout');
        const cause = disconnected ? new ApiError(failureOf('disconnected')) : error;

        if (disconnected || (kind === 'timeout' && answers === answersBefore)) {
          line.splice(0).forEach((waiter) => waiter.reject(cause));
        }
        throw cause;
      } finally {
        running--;
        admit();
      }
    },
  };
}

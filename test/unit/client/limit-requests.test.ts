import { setImmediate as settled } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { ApiError, describeFailure, failureOf } from '~/pkg/client/api-error';
import { limitRequests } from '~/pkg/client/limit-requests';

function limitedToTwo() {
  const sent = [];
  const limited = limitRequests({ get: (path) => new Promise((resolve, reject) => sent.push({ path, resolve, reject })), openSocket: undefined }, 2);
  const get = (paths: string, signal?: AbortSignal) => [...paths].map((path) => limited.get(path, {}, signal).catch((error) => describeFailure(error).kind));

  async function sentSoFar() {
    await settled();

    return sent.map(({ path }) => path).join('');
  }

  return { sent, get, sentSoFar };
}

it('sends the next request only when one ends, well or badly', async () => {
  const { sent, get, sentSoFar } = limitedToTwo();

  get('abcde');
  expect(await sentSoFar()).toBe('ab');
  sent[0].resolve();
  sent[1].reject(new ApiError(failureOf('forbidden')));
  expect(await sentSoFar()).toBe('abcd');
});

it('fails those in line for a disconnected cluster, then asks one at a time until it answers', async () => {
  const { sent, get, sentSoFar } = limitedToTwo();
  const replies = get('abcd');

  await settled();
  sent.forEach(({ reject }) => reject(new ApiError(failureOf('disconnected'))));
  expect(await Promise.all(replies)).toEqual(Array(4).fill('disconnected'));

  get('xyz');
  expect(await sentSoFar()).toBe('abx');
  sent[2].resolve();
  expect(await sentSoFar()).toBe('abxyz');
});

it('still calls a cluster disconnected when a later request times out', async () => {
  const { sent, get, sentSoFar } = limitedToTwo();

  get('a');
  await settled();
  sent[0].reject(new ApiError(failureOf('disconnected')));
  await settled();
  const replies = get('bc');

  await settled();
  sent[1].reject(new ApiError(failureOf('timeout')));
  expect(await Promise.all(replies)).toEqual(['disconnected', 'disconnected']);

  get('xy');
  expect(await sentSoFar()).toBe('abx');
});

it('fails those in line when a request times out and nothing was answered', async () => {
  const { sent, get, sentSoFar } = limitedToTwo();
  const [, , ...inLine] = get('abcd');

  await settled();
  sent[0].reject(new ApiError(failureOf('timeout')));
  expect(await sentSoFar()).toBe('ab');
  expect(await Promise.all(inLine)).toEqual(['timeout', 'timeout']);
});

it('goes on when one request times out while others are answered', async () => {
  const { sent, get, sentSoFar } = limitedToTwo();

  get('abcd');
  await settled();
  sent[1].resolve();
  await settled();
  sent[0].reject(new ApiError(failureOf('timeout')));
  expect(await sentSoFar()).toBe('abcd');
});

it('does not send a request that was cancelled while it waited', async () => {
  const { sent, get, sentSoFar } = limitedToTwo();
  const stopping = new AbortController();

  get('abc', stopping.signal);
  await settled();
  stopping.abort();
  sent[0].resolve();
  expect(await sentSoFar()).toBe('ab');
});

import { EventEmitter } from 'node:events';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { ApiError, failureOf } from '~/pkg/client/api-error';
import { kubernetesFeed } from '~/pkg/client/feeds';
import { Follower } from '~/pkg/client/follower';

const node = (name: string, resourceVersion = '1', label = '') => ({ metadata: { name, resourceVersion, labels: { label } } });
const advance = (ms = 0) => vi.advanceTimersByTimeAsync(ms);

/** A follower of a server whose behaviour the test switches. Time starts at 0. */
async function follow(initial: object = {}) {
  const server = { items: [node('a')], failure: undefined, hangs: false, upgrade: 'open', revision: '1', lists: 0, sockets: [], ...initial };
  const onChange = vi.fn();
  const connection = {
    async get() {
      server.lists++;
      if (server.failure) {
        throw new ApiError(server.failure);
      }

      return server.hangs ? new Promise(() => undefined) : { kind: 'NodeList', metadata: { resourceVersion: server.revision }, items: server.items };
    },
    openSocket(_path, { resourceVersion }) {
      const events = new EventEmitter();
      const socket = { events, resourceVersion, addEventListener: events.on.bind(events), send: vi.fn(), close: vi.fn() };

      server.sockets.push(socket);
      queueMicrotask(() => server.upgrade.split(' ').forEach((event) => events.emit(event)));

      return socket;
    },
  };
  const keep = ({ metadata }) => metadata.name === 'foreign' ? undefined : `${ metadata.name }${ metadata.labels.label }`;
  const follower = new Follower(kubernetesFeed(connection, { clusterId: 'c', path: '/api/v1/nodes' }), keep, onChange);
  const emit = (event: string, message?: object) => server.sockets.at(-1).events.emit(event, { data: JSON.stringify(message) });

  await advance();

  return { server, follower, onChange, emit, held: () => [...follower.objects.values()] };
}

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

it('lists once, then follows changes', async () => {
  const { server, follower, emit, held } = await follow({ items: [node('a'), node('b'), node('foreign')] });

  emit('message', { type: 'MODIFIED', object: node('a', '2', '!') });
  emit('message', { type: 'DELETED', object: node('b', '3') });

  expect(held()).toEqual(['a!']);
  expect(follower.state).toEqual({ phase: 'live' });
  expect(server.lists).toBe(1);
});

it('tells the objects of the first list from later changes', async () => {
  const { onChange, emit } = await follow();

  emit('message', { type: 'MODIFIED', object: node('a', '2', '!') });
  expect(onChange.mock.calls.flat()).toEqual(['loading', 'state', 'objects']);
});

it('says nothing of a change to a part that it does not keep', async () => {
  const { onChange, emit } = await follow();

  onChange.mockClear();
  emit('message', { type: 'MODIFIED', object: node('a', '2') });
  expect(onChange).not.toHaveBeenCalled();
});

it('resumes a dropped watch from the last change, with no new list and no alarm', async () => {
  const { server, onChange, emit } = await follow();

  emit('message', { type: 'MODIFIED', object: node('a', '5') });
  onChange.mockClear();
  emit('close');
  await advance(5_000);

  expect(server.sockets.map((socket) => socket.resourceVersion)).toEqual(['1', '5']);
  expect(server.lists).toBe(1);
  expect(onChange).not.toHaveBeenCalled();
});

it('lists again after a dropped watch when the list had no revision to resume from', async () => {
  const { server, emit, held } = await follow({ items: [], revision: undefined });

  server.items = [node('created-meanwhile')];
  emit('close');
  await advance();

  expect(held()).toEqual(['created-meanwhile']);
});

it('raises no alarm while the browser holds the new socket back for 5 s', async () => {
  const { server, onChange, emit } = await follow();

  await advance(60_000);
  onChange.mockClear();
  server.upgrade = 'nothing';
  emit('close');
  await advance(5_000);
  emit('open');
  await advance(20_000);

  expect(onChange).not.toHaveBeenCalled();
});

it('lists again after a 410, and drops what is gone', async () => {
  const { server, follower, emit, held } = await follow();

  server.items = [node('b')];
  emit('message', { type: 'ERROR', object: { code: 410 } });
  await advance();

  expect(held()).toEqual(['b']);
  expect(follower.state).toEqual({ phase: 'live' });
});

it('is stale within a second of losing the cluster, although the next request hangs', async () => {
  const { server, follower, emit, held } = await follow();

  await advance(20_000);
  Object.assign(server, { upgrade: 'error close', hangs: true });
  emit('close');
  await advance(1_000);

  expect(follower.state).toEqual({ phase: 'stale', readAt: 20_000 });
  expect(held()).toEqual(['a']);
});

it('does not trust a socket that has gone quiet', async () => {
  const { server, follower } = await follow();

  server.upgrade = 'nothing';
  await advance(82_000);
  expect(follower.state).toEqual({ phase: 'stale', readAt: 0 });
});

it.each(['error close', 'nothing', 'open close'])('polls when the upgrade gives "%s", and goes back to watching', async (upgrade) => {
  const { server, follower, held } = await follow({ upgrade });

  server.items = [node('b')];
  await advance(29_000);
  expect(follower.state.phase).toBe('polling');
  expect(held()).toEqual(['b']);
  expect(server.lists).toBeLessThanOrEqual(3);

  server.upgrade = 'open';
  await advance(20_000);
  expect(follower.state).toEqual({ phase: 'live' });
});

it('is stale when a poll is overdue', async () => {
  const { server, follower } = await follow({ upgrade: 'close' });

  server.hangs = true;
  await advance(13_000);
  expect(follower.state).toEqual({ phase: 'stale', readAt: 0 });
});

it('backs off while a list fails, and recovers', async () => {
  const { server, follower } = await follow({ failure: failureOf('disconnected') });

  await advance(60_000);
  expect(follower.state).toEqual({ phase: 'failed', failure: failureOf('disconnected') });
  expect(server.lists).toBe(6); // at 0, 1, 3, 7, 15 and 31 s

  server.failure = undefined;
  await advance(30_000);
  expect(follower.state).toEqual({ phase: 'live' });
});

it('waits as long as a 429 asks, unless the user retries', async () => {
  const { server, follower } = await follow({ failure: { ...failureOf('throttled'), retryAfterMs: 45_000 } });

  await advance(44_000);
  expect(server.lists).toBe(1);

  follower.retryNow();
  await advance();
  expect(server.lists).toBe(2);
});

it.each([['disconnected', 'stale', ['a']], ['forbidden', 'failed', []], ['not-found', 'failed', []]])('after "%s" is %s, holding %j', async (kind, phase, objects) => {
  const { server, follower, emit, held } = await follow();

  Object.assign(server, { upgrade: 'close', failure: failureOf(kind) });
  emit('close');
  await advance(2_000);

  expect(follower.state).toMatchObject({ phase, failure: { kind } });
  expect(held()).toEqual(objects);
});

it.each([{}, { upgrade: 'close' }, { failure: failureOf('timeout') }])('leaves nothing running once stopped, from %j', async (initial) => {
  const { server, follower, onChange, held } = await follow(initial);

  onChange.mockClear();
  follower.stop();
  await advance();

  expect(vi.getTimerCount()).toBe(0);
  expect(server.lists).toBe(1);
  expect(server.sockets.filter((socket) => !socket.close.mock.calls.length)).toEqual([]);
  expect(held()).toEqual([]);
  expect(onChange).not.toHaveBeenCalled();
});

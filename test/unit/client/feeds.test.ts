import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { kubernetesFeed, steveFeed } from '~/pkg/client/feeds';
import { watch } from '~/pkg/client/watch';
import { scriptedServer } from './scripted-server';

const pod = (resourceVersion: string) => ({ metadata: { name: 'a', resourceVersion } });

async function startWatch(feedOf) {
  const { connection, sockets } = await scriptedServer(() => undefined);
  const events = [];
  const stopping = new AbortController();
  const ended = watch(feedOf(connection).changesSince('7'), (event) => events.push(event), stopping.signal);
  const [socket, request] = await once(sockets, 'connection');
  const send = (...messages) => messages.forEach((message) => socket.send(JSON.stringify(message)));

  return { socket, send, url: new URL(request.url, 'http://127.0.0.1'), events, ended, stopping };
}

describe('a Kubernetes watch', () => {
  const pods = (connection) => kubernetesFeed(connection, { clusterId: 'local', path: '/api/v1/pods', labelSelector: 'app=a' });

  it('gives each change from the list\'s revision, until the socket drops', async () => {
    const { socket, send, url, events, ended } = await startWatch(pods);

    send({ type: 'ADDED', object: pod('8') }, { type: 'BOOKMARK', object: { metadata: { resourceVersion: '9' } } }, { type: 'DELETED', object: pod('10') });
    socket.close();

    expect(await ended).toBe('dropped');
    expect(Object.fromEntries(url.searchParams)).toEqual({ labelSelector: 'app=a', watch: 'true', allowWatchBookmarks: 'true', resourceVersion: '7' });
    expect(events.map(({ type, revision }) => [type, revision])).toEqual([['started', undefined], ['put', '8'], ['bookmark', '9'], ['delete', '10']]);
  });

  it.each([
    ['410', JSON.stringify({ type: 'ERROR', object: { kind: 'Status', code: 410, reason: 'Expired' } })],
    ['a message that is not JSON', '<html>'],
    ['a change with no object', JSON.stringify({ type: 'MODIFIED' })],
  ])('asks for a new list after %s', async (_, text) => {
    const { socket, ended } = await startWatch(pods);

    socket.send(text);
    expect(await ended).toBe('expired');
  });

  it('closes its socket when stopped', async () => {
    const { socket, stopping } = await startWatch(pods);

    stopping.abort();
    await once(socket, 'close');
    expect(socket.readyState).toBe(socket.CLOSED);
  });
});

describe('a Steve watch', () => {
  const machines = (connection) => steveFeed(connection, { type: 'cluster.x-k8s.io.machine', namespace: 'fleet-default' });

  it('subscribes, gives each change, and asks for a new list when Steve stops it', async () => {
    const { socket, send, events, ended } = await startWatch(machines);
    const [request] = await once(socket, 'message');

    send({ name: 'resource.start' }, { name: 'ping' }, { name: 'resource.change', revision: '8', data: pod('8') }, { name: 'resource.remove', data: pod('9') });
    send({ name: 'resource.stop' });

    expect(await ended).toBe('expired');
    expect(JSON.parse(request)).toEqual({ resourceType: 'cluster.x-k8s.io.machine', namespace: 'fleet-default', resourceVersion: '7' });
    expect(events.map(({ type, revision }) => [type, revision])).toEqual([['started', undefined], ['put', '8'], ['delete', '9']]);
  });

  it('counts a socket that closes before the subscription starts as refused', async () => {
    const { socket, ended } = await startWatch(machines);

    socket.close();
    expect(await ended).toBe('refused');
  });
});

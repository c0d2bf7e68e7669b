import type { WebSocket } from 'ws';
import type { ObjectStore } from '../store/object-store';
import { toSteve } from './format';

const EVENT_NAMES = { ADDED: 'resource.create', MODIFIED: 'resource.change', DELETED: 'resource.remove' };

export function subscribe(socket: WebSocket, store: ObjectStore, root: string): void {
  const watches = new Map<string, () => void>();
  const send = (message: object): void => socket.send(JSON.stringify(message));

  socket.on('close', () => watches.forEach((stop) => stop()));
  socket.on('message', (text) => {
    const { stop, ...watch } = JSON.parse(String(text));
    const key = [watch.resourceType, watch.id, watch.namespace, watch.selector, watch.mode].join('|');

    watches.get(key)?.();
    send({ ...watch, name: stop ? 'resource.stop' : 'resource.start' });
    if (!stop) {
      watches.set(key, store.watch(({ change, type, object, revision }) => {
        if (type === watch.resourceType && (!watch.id || watch.id === object.metadata.name) && (!watch.namespace || watch.namespace === object.metadata.namespace)) {
          send({ ...watch, revision: String(revision), ...(watch.mode ? { name: watch.mode } : { name: EVENT_NAMES[change], data: toSteve(object, root) }) });
        }
      }));
    }
  });
}

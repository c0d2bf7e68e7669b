import type { Reply } from '../http/messages';
import type { ObjectStore } from '../store/object-store';
import type { StoreEvent } from '../store/types';
import type { Selection } from './selection';
import { watchExpired } from './status';

/** To a watcher, an object that enters or leaves its selection is added or deleted. */
export function changeSeen({ change, object, previous }: StoreEvent, selected: Selection): StoreEvent['change'] | undefined {
  const wasSelected = !!previous && selected(previous);

  if (!selected(object)) {
    return wasSelected ? 'DELETED' : undefined;
  }

  return change === 'MODIFIED' && !wasSelected ? 'ADDED' : change;
}

export function watchObjects(store: ObjectStore, type: string, selected: Selection, query: URLSearchParams): Reply {
  const since = Number(query.get('resourceVersion'));
  const timeoutSeconds = Number(query.get('timeoutSeconds'));

  if (since && since < store.compactedAt) {
    return watchExpired(String(since), store.compactedAt);
  }

  return {
    status: 200,
    open(channel) {
      if (!since) {
        store.list(type).filter(selected).forEach((object) => channel.send({ type: 'ADDED', object }));
      }
      const stop = store.watch((event) => {
        const change = event.type === type && changeSeen(event, selected);

        if (change) {
          channel.send({ type: change, object: event.object });
        }
      }, since || Infinity);
      const timer = timeoutSeconds ? setTimeout(channel.close, timeoutSeconds * 1000) : undefined;

      channel.onClose(() => {
        stop();
        clearTimeout(timer);
      });
    },
  };
}

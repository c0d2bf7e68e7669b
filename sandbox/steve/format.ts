import { idOf, kindOf } from '../store/kinds';
import type { Fields, KubeObject } from '../store/types';

/** An object as Steve sends it. `root` is the API's address, ending in /v1. */
export function toSteve(object: KubeObject, root: string): Fields {
  const { type } = kindOf(object);
  const id = idOf(object);
  const self = `${ root }/${ type }s/${ id }`;
  const state = { name: 'active', error: false, transitioning: false, message: '' };

  return { ...object, id, type, links: { self, update: self, remove: self, view: self }, metadata: { annotations: {}, labels: {}, state, ...object.metadata } };
}

export function collection(resourceType: string, data: unknown[], extra: Fields = {}): Fields {
  return { type: 'collection', resourceType, links: {}, actions: {}, count: data.length, ...extra, data };
}

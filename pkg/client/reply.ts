import { isRecord } from '~/pkg/core/model';

/** A Kubernetes object as far as the readers look into it. Steve's objects also carry `id`, `type` and `links`. */
export interface ApiObject {
  apiVersion?: string;
  kind?: string;
  metadata: { name: string; namespace?: string; resourceVersion?: string; labels?: Record<string, string> };
}

export function isApiObject(value: unknown): value is ApiObject {
  return isRecord(value) && isRecord(value.metadata) && typeof value.metadata.name === 'string';
}

export function isApiObjectList(value: unknown): value is ApiObject[] {
  return Array.isArray(value) && value.every(isApiObject);
}

export function objectKey({ metadata }: ApiObject): string {
  return `${ metadata.namespace ?? '' }/${ metadata.name }`;
}

import { labelSelector, valueAt } from '../store/selectors';
import type { Fields, Labels } from '../store/types';
import { applyFilters, applySort } from './filters';
import { collection } from './format';

const DEFAULT_LIMIT = 100_000;

function without(object: Fields, [key = '', ...rest]: string[]): Fields {
  const { [key]: value, ...others } = object;

  return rest.length && value ? { ...object, [key]: without(value as Fields, rest) } : others;
}

/** Without the SQL cache, Steve passes these parameters to Kubernetes. With it, they are not read at all. */
function kubernetesChunk(objects: Fields[], query: URLSearchParams): { chunk: Fields[]; next?: string } {
  const hasLabels = labelSelector(query.get('labelSelector') ?? '');
  const selected = objects.filter((object) => hasLabels(valueAt(object, 'metadata.labels') as Labels));
  const limit = Number(query.get('limit')) || DEFAULT_LIMIT;
  const start = Number(Buffer.from(query.get('continue') ?? '', 'base64url').toString());
  const end = limit < 0 ? Infinity : start + limit;

  return { chunk: selected.slice(start, end), next: end < selected.length ? Buffer.from(String(end)).toString('base64url') : undefined };
}

export function listReply(type: string, objects: Fields[], query: URLSearchParams, revision: string | undefined, sqlCache: boolean): Fields {
  const { chunk, next } = sqlCache ? { chunk: objects, next: undefined } : kubernetesChunk(objects, query);
  const namespaces = query.get('projectsornamespaces')?.split(',');
  const inScope = chunk.filter((object) => namespaces?.includes(String(valueAt(object, 'metadata.namespace'))) ?? true);
  const found = applySort(applyFilters(inScope, query.getAll('filter'), sqlCache), query.get('sort') ?? '');
  const pageSize = Number(query.get('pagesize'));
  const start = pageSize * (Math.max(Number(query.get('page')), 1) - 1);
  const end = pageSize ? start + pageSize : Infinity;
  const excluded = query.getAll('exclude').map((path) => path.split('.'));
  const data = found.slice(start, end).map((object) => excluded.reduce(without, object));

  return collection(type, data, {
    revision,
    count: found.length || undefined,
    // The SQL cache never says how many pages there are.
    pages: (!sqlCache && pageSize && Math.ceil(found.length / pageSize)) || undefined,
    // The SQL cache sends an offset that it never reads back: a client that follows it gets the same page for ever.
    continue: sqlCache && end < found.length ? String(end) : next,
  });
}

import { expect, it } from 'vitest';
import { countByFilter, selectRows } from '~/pkg/proxy-assistant/status/table/select-rows';

const row = (name: string, state: string, rest: object = {}) => ({ name, state, kind: 'Job', role: 'Helm', namespace: 'kube-system', history: false, health: [], ...rest });

const ROWS = [
  row('job-10', 'missing'),
  row('cleanup', 'not-needed', { health: [{ label: 'Image pull failed' }] }),
  row('job-9', 'confirmed'),
  row('finished', 'missing', { history: true }),
  row('upgrade-controller', 'not-needed', { namespace: 'cattle-system' }),
];

it.each([
  ['hides history and healthy rows that need nothing', {}, ['job-10', 'cleanup', 'job-9']],
  ['does not count history under its state', { filter: 'missing' }, ['job-10']],
  ['shows history when asked', { filter: 'history' }, ['finished']],
  ['finds a hidden row by search', { search: 'CATTLE-system/up' }, ['upgrade-controller']],
  ['needs every word of a search', { search: 'helm, pull' }, ['cleanup']],
  ['searches within a chosen state', { filter: 'confirmed', search: 'job-' }, ['job-9']],
  ['sorts names by their numbers', { sortBy: 'name' }, ['cleanup', 'job-9', 'job-10']],
  ['reverses the order', { descending: true }, ['job-9', 'cleanup', 'job-10']],
])('%s', (_, query, names) => {
  const selected = selectRows(Object.freeze(ROWS), { filter: 'relevant', search: '', descending: false, ...query });

  expect(selected.map(({ name }) => name)).toEqual(names);
});

it('counts what each filter would show', () => {
  expect(countByFilter(ROWS)).toEqual({ relevant: 3, all: 5, missing: 1, confirmed: 1, 'not-needed': 2, history: 1 });
});

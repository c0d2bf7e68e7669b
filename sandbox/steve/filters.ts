import { splitTerms, valueAt } from '../store/selectors';
import type { Fields } from '../store/types';

type Test = (object: Fields) => boolean;

const text = (object: Fields, path: string): string => String(valueAt(object, path) ?? '');

const unquote = (value: string): string => value.trim().replace(/^(["'])(.*)\1$/, '$2');

/** With the SQL cache `=` is exact and `~` finds a substring. Without it `=` finds a substring, unless the value is in single quotes. */
function filterTest(term: string, sqlCache: boolean): Test {
  const [, path = '', operator = '', operand = ''] = term.match(/^((?:\[[^\]]*\]|[^\s!=~])+)\s*(!=|==?|!~|~|notin|in)\s*(.*)$/i) ?? [];

  if (!operator) {
    return (object) => (valueAt(object, term.replace(/^!/, '')) === undefined) === term.startsWith('!');
  }
  const values = (/in/i.test(operator) ? operand.slice(1, -1).split(',') : [operand]).map(unquote);
  const isSubstring = sqlCache ? operator.endsWith('~') : operator.endsWith('=') && !operand.startsWith('\'');
  const matches = (actual: string): boolean => isSubstring ? actual.toLowerCase().includes(values[0]!.toLowerCase()) : values.includes(actual);
  const negated = /^(!|not)/i.test(operator);

  return (object) => matches(text(object, path)) !== negated;
}

/** A comma is OR; a repeated parameter is AND. */
export function applyFilters(objects: Fields[], filters: string[], sqlCache: boolean): Fields[] {
  const groups = filters.filter(Boolean).map((filter) => splitTerms(filter).map((term) => filterTest(term, sqlCache)));

  return objects.filter((object) => groups.every((tests) => tests.some((test) => test(object))));
}

export function applySort(objects: Fields[], sort: string): Fields[] {
  const columns = splitTerms(sort).map((term) => ({ path: term.replace(/^-/, ''), direction: term.startsWith('-') ? -1 : 1 }));
  const rows = objects.map((object) => ({ object, keys: columns.map(({ path }) => text(object, path)) }));

  rows.sort((a, b) => {
    const index = a.keys.findIndex((key, column) => key !== b.keys[column]);

    return index < 0 ? 0 : columns[index]!.direction * (a.keys[index]! < b.keys[index]! ? -1 : 1);
  });

  return rows.map(({ object }) => object);
}

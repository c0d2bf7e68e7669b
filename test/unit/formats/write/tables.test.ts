import { parse } from 'csv-parse/sync';
import { expect, it } from 'vitest';
import { toCsv } from '~/pkg/core/text/csv';
import { markdownTable, markdownText } from '~/pkg/core/text/markdown';

it('CSV cells survive a real parser', () => {
  const rows = [['a,b', 'say "hi"', 'two\nlines'], ['', ' é ', '10.0.0.0/8']];

  expect(parse(toCsv(rows))).toEqual(rows);
});

it.each(['=1+1', '+1', '-1', '@SUM(A1)', '\t=1', ' =1', '=1\n2', '＝1'])('the CSV cell %j is no formula', (cell) => {
  expect(parse(toCsv([[cell]]))).toEqual([[`'${ cell }`]]);
});

it.each([
  ['NO_PROXY', 'NO_PROXY'],
  ['*.corp _a_', '\\*.corp \\_a\\_'],
  ['![x](y) <b>', '!\\[x\\](y) \\<b\\>'],
  ['# a\n- b', '\\# a - b'],
  ['1. a', '1\\. a'],
])('Markdown shows %j as text', (text, escaped) => {
  expect(markdownText(text)).toBe(escaped);
});

it('a Markdown cell cannot end its column or its row', () => {
  expect(markdownTable(['a'], [['x\\|y\nz']])).toBe('| a |\n| --- |\n| x\\\\\\|y z |');
});

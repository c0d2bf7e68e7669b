import { expect, it } from 'vitest';
import { pickReleases } from '~/scripts/compat/releases';
import { describeResults, isSuccess, readResult } from '~/scripts/compat/results';

const [release] = pickReleases(['2.11']);
const report = (expected: number, changes = {}) => ({ suites: [], errors: [], stats: { expected, skipped: 0 }, ...changes });

it('picks every release by default, and refuses one that it does not know', () => {
  expect(pickReleases([]).map(({ line }) => line)).toEqual(['2.11', '2.12', '2.13', '2.14', '2.15']);
  expect(() => pickReleases(['2.12', '2.1'])).toThrow('no dashboard for Rancher "2.1"');
});

it('names a failure inside a describe block', () => {
  const suites = [{ specs: [{ ok: true }], suites: [{ specs: [{ ok: false, file: 'wizard.spec.ts', line: 7, title: 'holds Save' }] }] }];
  const result = readResult(release, report(1, { suites }));

  expect(isSuccess(result)).toBe(false);
  expect(describeResults([result], '')).toContain('| 2.11 | 3.0.4 | 1 | 1 | 0 |\n\nFailed on 2.11: wizard.spec.ts:7 holds Save');
});

it.each([
  ['tests passed', report(3), true],
  ['nothing ran', report(0), false],
  ['an error came outside any test', report(3, { errors: [{ message: 'A worker crashed' }] }), false],
])('when %s, success is as expected', (_, given, expected) => {
  expect(isSuccess(readResult(release, given))).toBe(expected);
});

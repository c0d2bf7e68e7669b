import path from 'node:path';
import { expect, it } from 'vitest';
import * as library from '~/pkg/core';
import { RULES } from '~/pkg/core/check';
import fieldCases from '~/test/fixtures/field-cases.json';
import released from '~/test/fixtures/released.json';
import { ROOT } from '~/scripts/project';
import { exampleInput } from '~/scripts/rule-reference/example-input';
import { useBinary } from './binary';

// released.json was recorded from the build of 8f97cdd. Programs depend on it, so never remove anything from it.

const { sh } = useBinary();

function fieldsOf(value, at = '') {
  return value && typeof value === 'object'
    ? Object.entries(value).flatMap(([key, child]) => fieldsOf(child, Array.isArray(value) ? `${ at }[]` : `${ at }.${ key }`))
    : [`${ at }: ${ typeof value }`];
}

const missing = (expected, actual) => expected.filter((each) => !actual.includes(each));

it('keeps the released exports', () => {
  expect(missing(released.exports, Object.keys(library))).toEqual([]);
});

it('keeps the released finding codes and fix ids', () => {
  const inputs = [...RULES.map(({ example }) => exampleInput(example)), ...fieldCases.map(({ input }) => input)];
  const findings = inputs.flatMap((input) => library.checkConfig(input));
  const expected = Object.entries(released.fixIdsByCode).flatMap(([code, ids]) => [code, ...ids.map((id) => `${ code } ${ id }`)]);

  expect(missing(expected, findings.flatMap(({ code, fixes }) => [code, ...fixes.map(({ id }) => `${ code } ${ id }`)]))).toEqual([]);
});

it.each(Object.entries(released.jsonFieldsByCommand))('keeps the released JSON fields of %s', (command, fields) => {
  const { stdout } = sh(`cd '${ path.join(ROOT, 'test/fixtures') }' && "$0" ${ command }`);

  expect(missing(fields, fieldsOf(JSON.parse(stdout)))).toEqual([]);
});

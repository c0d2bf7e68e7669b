import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { checkConfig } from '~/pkg/core/check/check-config';
import { RULES } from '~/pkg/core/check/rules/all-rules';
import { ROOT } from '~/scripts/project';
import { exampleInput, VALID } from '~/scripts/rule-reference/example-input';
import { ruleReference } from '~/scripts/rule-reference/markdown';

it('docs/rules.md is current (npm run docs:rules)', () => {
  expect(fs.readFileSync(path.join(ROOT, 'docs/rules.md'), 'utf8')).toBe(ruleReference());
});

it('starts from a configuration with no findings', () => {
  expect(checkConfig(VALID)).toEqual([]);
});

it('gives each rule its own code', () => {
  expect(new Set(RULES.map(({ code }) => code)).size).toBe(RULES.length);
});

it.each(RULES.map((rule) => [rule.code, rule]))('the example of %s has the severity that the reference states', (code, { severity, example }) => {
  expect(checkConfig(exampleInput(example))).toContainEqual(expect.objectContaining({ code, severity }));
});

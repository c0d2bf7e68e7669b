import { describe, expect, it } from 'vitest';
import { applyFix, applyFixes } from '~/pkg/core/check/apply-fixes';
import { checkConfig } from '~/pkg/core/check/check-config';
import cases from '../../fixtures/field-cases.json';

// Configurations rebuilt from public reports. Their expected results are model-labelled.
const faulty = cases.filter((each) => each.expect.verdict !== 'ok');
const valid = cases.filter((each) => each.expect.verdict === 'ok');
const alarms = (input) => checkConfig(input).filter(({ severity }) => severity !== 'hint');

describe('field cases', () => {
  it.each(faulty)('flags $id', ({ input, expect: { field } }) => {
    expect(alarms(input).map((finding) => finding.field)).toContain(field);
  });

  it.each(valid)('leaves $id alone', ({ input }) => {
    expect(alarms(input)).toEqual([]);
    expect(applyFixes(input)).toEqual(input);
  });

  it.each(faulty.filter((each) => each.expect.fixed && each.expect.field !== 'version'))('offers the expected correction of $id', ({ input, expect: { fixed } }) => {
    const offered = checkConfig(input).flatMap((finding) => finding.fixes.map((fix) => applyFix(input, finding, fix)));
    const results = [applyFixes(input), ...offered].map(({ env, serverUrl }) => ({ ...env, serverUrl }));

    expect(results).toContainEqual(expect.objectContaining(fixed));
  });

  it.each(faulty.filter((each) => each.expect.fixed && each.expect.field === 'version'))('accepts the fixed release of $id', ({ input, expect: { fixed } }) => {
    expect(alarms({ ...input, ...fixed }).filter(({ field }) => field === 'version')).toEqual([]);
  });
});

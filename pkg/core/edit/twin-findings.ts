import { applyFix } from '../check/apply-fixes';
import { checkConfig } from '../check/check-config';
import { envEntries } from '../model/env';
import type { Finding, Fix, ProxyInput } from '../model/types';

/** HTTP_PROXY, HTTPS_PROXY and their lower-case forms often have one value, and then share each finding. */
function twinTest(input: ProxyInput): (one: Finding, other: Finding) => boolean {
  const values = new Map(envEntries(input.env).map(({ name, value }) => [name, value]));
  const valueOf = ({ variable = '' }: Finding): string | undefined => values.get(variable);

  return (one, other) => one.code === other.code && one.variable !== other.variable && Boolean(one.span)
    && one.span?.start === other.span?.start && valueOf(one) === valueOf(other);
}

/** Keeps the first of each set of twins. */
export function withoutTwins(findings: Finding[], input: ProxyInput): Finding[] {
  const areTwins = twinTest(input);

  return findings.filter((finding, index) => !findings.slice(0, index).some((earlier) => areTwins(earlier, finding)));
}

/** Fixes a finding and its twins, so that values that were equal stay equal. */
export function applyFixWithTwin(input: ProxyInput, finding: Finding, fix: Fix): ProxyInput {
  const areTwins = twinTest(input);
  const twins = checkConfig(input).filter((other) => areTwins(finding, other));

  return [finding, ...twins].reduce((fixed, each) => applyFix(fixed, each, fix), input);
}

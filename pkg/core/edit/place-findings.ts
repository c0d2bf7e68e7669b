import { effectiveValue } from '../model/env';
import type { EnvVar, Finding } from '../model/types';

/** Whether a finding's span points into the NO_PROXY value in force, and not into another spelling's. */
export function pointsIntoNoProxy({ variable, span }: Finding, env: EnvVar[]): boolean {
  return Boolean(span) && variable?.toUpperCase() === 'NO_PROXY'
    && env.findLast(({ name }) => name === variable)?.value === effectiveValue(env, 'NO_PROXY');
}

/** Findings by the position of the comma-separated entry in which their span starts. */
export function findingsByEntry(findings: Finding[], noProxy: string): Map<number, Finding[]> {
  const placed = new Map<number, Finding[]>();

  for (const finding of findings) {
    const position = noProxy.slice(0, finding.span?.start).split(',').length - 1;

    placed.set(position, [...placed.get(position) ?? [], finding]);
  }

  return placed;
}

import { checkConfig } from '../../check/check-config';
import { envEntries, usesProxy } from '../../model/env';
import type { Finding, ProxyInput } from '../../model/types';

/** Tells one finding from another, and stays the same when an edit elsewhere in the value moves it. */
export function findingIdentity({ code, variable, span, message }: Finding, input: ProxyInput): string {
  const value = envEntries(input.env).findLast(({ name }) => name === variable)?.value;

  return JSON.stringify([code, variable?.toUpperCase(), span && value ? value.slice(span.start, span.end) : message]);
}

/** Only errors count: an edit can turn a stored warning into an error. */
export function storedErrors(stored: ProxyInput): Set<string> {
  return new Set(checkConfig(stored).filter(({ severity }) => severity === 'error').map((finding) => findingIdentity(finding, stored)));
}

/** The errors that stop a save: none without a proxy, and none that the cluster already had. */
export function blockingFindings(findings: Finding[], input: ProxyInput, alreadyStored: Set<string> = new Set()): Finding[] {
  if (!usesProxy(input.env)) {
    return [];
  }

  return findings.filter((finding) => finding.severity === 'error' && !alreadyStored.has(findingIdentity(finding, input)));
}

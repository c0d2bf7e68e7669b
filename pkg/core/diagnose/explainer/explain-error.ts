import type { ClusterContext } from '../../model/cluster-context';
import { clusterFacts, cluesFor, type Clues } from './clues';
import { envEntries } from '../../model/env';
import { maskSecrets } from '../../proxy/secrets/mask';
import { dialledPeer, requestedOrigin } from './message-target';
import { scanLog, type Sighting } from './scan-log';
import { CONNECTION_FAULTS } from './symptoms/connection';
import { HTTP_FAULTS } from './symptoms/http';
import { PROXY_FAULTS } from './symptoms/proxy';
import { RANCHER_FAULTS, RANCHER_STATES } from './symptoms/rancher';
import { TLS_FAULTS } from './symptoms/tls';
import type { Cause, Explanation, Likelihood, Symptom } from './types';

/** The most specific first: "proxyconnect tcp: … connection refused" is not just any refused connection. */
const FAULTS = [...RANCHER_FAULTS, ...PROXY_FAULTS, ...TLS_FAULTS, ...CONNECTION_FAULTS, ...HTTP_FAULTS];
const RANK: Likelihood[] = ['likely', 'possible', 'unlikely'];
const HOSTS_PER_SYMPTOM = 3;
const EXCERPT_LENGTH = 400;

type Tally = Sighting & { count: number; lastLine: number };

/** One tally for each symptom and host. Hosts past the limit count towards the first. */
function tally(sightings: Iterable<Sighting>): Tally[] {
  const bySymptom = new Map<Symptom, Map<string | undefined, Tally>>();

  for (const sighting of sightings) {
    const byHost = bySymptom.get(sighting.symptom) ?? new Map<string | undefined, Tally>();
    const host = requestedOrigin(sighting.passage) ?? dialledPeer(sighting.passage)?.host;
    // The overlap of a long line's parts can show a message again, without its URL.
    const repeated = host ? undefined : [...byHost.values()].find(({ lastLine }) => lastLine === sighting.line);
    const known = repeated ?? byHost.get(host) ?? (byHost.size < HOSTS_PER_SYMPTOM ? undefined : [...byHost.values()][0]);

    if (known) {
      known.count += Number(known.lastLine !== sighting.line);
      known.lastLine = sighting.line;
    } else {
      bySymptom.set(sighting.symptom, byHost.set(host, { ...sighting, count: 1, lastLine: sighting.line }));
    }
  }

  return [...bySymptom.values()].flatMap((byHost) => [...byHost.values()]);
}

function excerpt(masked: string, pattern: RegExp): string {
  const start = Math.max(0, Math.min(masked.search(pattern) - EXCERPT_LENGTH / 2, masked.length - EXCERPT_LENGTH));
  const end = start + EXCERPT_LENGTH;

  return `${ start ? '…' : '' }${ masked.slice(start, end).trim() }${ end < masked.length ? '…' : '' }`;
}

function rankedCauses(symptom: Symptom, clues: Clues): Cause[] {
  return symptom.causes
    .flatMap((rule) => rule(clues) ?? [])
    .sort((a, b) => RANK.indexOf(a.likelihood) - RANK.indexOf(b.likelihood));
}

/** Faults first, then the states that follow from them, each in the order seen. */
export function findKnownMessages(text: string): Tally[] {
  const isState = ({ symptom }: Tally): number => Number(RANCHER_STATES.includes(symptom));

  return tally(scanLog(text, FAULTS, RANCHER_STATES)).sort((a, b) => isState(a) - isState(b) || a.line - b.line);
}

export function explainMessages(messages: Tally[], context?: ClusterContext): Explanation[] {
  const cluster = messages.length && context ? clusterFacts(context) : undefined;

  return messages.map(({ symptom, passage, line, count }) => {
    const masked = maskSecrets(passage, [...envEntries(context?.input.env ?? []), ...context?.serverEnv ?? []]);

    return {
      id: symptom.id,
      summary: symptom.summary,
      causes: rankedCauses(symptom, cluesFor(masked, cluster)),
      excerpt: excerpt(masked, symptom.pattern),
      line,
      count,
    };
  });
}

/** Explains the known messages in a log, and is empty when it knows none. Without a context no cause is checked against values or versions. */
export function explainError(text: string, context?: ClusterContext): Explanation[] {
  return explainMessages(findKnownMessages(text), context);
}

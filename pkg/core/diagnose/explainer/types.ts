import type { Clues } from './clues';

/** What this cluster's values and versions say of a cause: they support it, say nothing, or speak against it. */
export type Likelihood = 'likely' | 'possible' | 'unlikely';

export interface Cause {
  cause: string;
  nextStep: string;
  likelihood: Likelihood;
  /** The value or version that decided the likelihood. Absent when none bears on it. */
  check?: string;
}

export interface Explanation {
  /** Stable, such as `proxy-refused`. A log that fails on several hosts repeats an id, once for each. */
  id: string;
  summary: string;
  /** The likeliest first. */
  causes: Cause[];
  /** The first matching line, shortened, with its secrets masked. */
  excerpt: string;
  /** Counted from 1. */
  line: number;
  /** How many lines show it. */
  count: number;
}

export type Verdict = Pick<Cause, 'likelihood' | 'check'>;

/** Returns nothing when the cause has no bearing on the message. */
export type CauseRule = (clues: Clues) => Cause | undefined;

export interface Symptom {
  id: string;
  /** Matched within one line. Keep repetition bounded: it runs over megabytes. No flags, no back-references. */
  pattern: RegExp;
  summary: string;
  /** In the order to show them when the cluster's values favour none. */
  causes: CauseRule[];
}

import type { Field } from '../../../model/types';
import type { Clues, ClusterFacts } from '../clues';
import type { CauseRule, Verdict } from '../types';

export const POSSIBLE: Verdict = { likelihood: 'possible' };
export const RUN_NODE_CHECK = 'Run the node check on the node.';

export const likely = (check: string): Verdict => ({ likelihood: 'likely', check });
export const possible = (check: string): Verdict => ({ likelihood: 'possible', check });
export const unlikely = (check: string): Verdict => ({ likelihood: 'unlikely', check });

/** Returns nothing to leave the cause out. */
type Weigh = (clues: Clues) => Verdict | undefined;

export function cause(text: string, nextStep: string, weigh: Weigh = () => POSSIBLE): CauseRule {
  return (clues) => {
    const verdict = weigh(clues);

    return verdict && { cause: text, nextStep, ...verdict };
  };
}

/** Weighs by the cluster's values. Without them the cause stays possible and unchecked. */
export function byCluster(weigh: (cluster: ClusterFacts, clues: Clues) => Verdict | undefined): Weigh {
  return (clues) => (clues.cluster ? weigh(clues.cluster, clues) : POSSIBLE);
}

/** Likely when the validator has a finding on that field, whose message then serves as the check. */
export function byFinding(field: Field, otherwise: string): Weigh {
  return byCluster(({ findings }) => {
    // The metadata service has no part in the faults that ask here.
    const onField = findings.filter((finding) => finding.field === field && finding.code !== 'no-proxy-metadata');
    const finding = onField.find(({ severity }) => severity === 'error');

    if (finding) {
      return likely(finding.message);
    }

    return onField[0] ? possible(onField[0].message) : unlikely(otherwise);
  });
}

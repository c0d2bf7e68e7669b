import { Refusal } from '../http/messages';
import { labelSelector, splitTerms, valueAt } from '../store/selectors';
import type { KubeObject } from '../store/types';
import type { Resource } from './resource-path';
import { status } from './status';

export type Selection = (object: KubeObject) => boolean;

/** Besides the name and the namespace. */
const SELECTABLE_FIELDS: Record<string, string[]> = {
  pods: ['spec.nodeName', 'spec.restartPolicy', 'spec.schedulerName', 'spec.serviceAccountName', 'status.phase', 'status.podIP'],
  namespaces: ['status.phase'],
  secrets: ['type'],
};

function fieldTest(term: string, plural: string): Selection {
  const [, field = '', operator, wanted] = term.match(/^(.*?)(!=|==?)(.*)$/) ?? [];

  if (!operator) {
    throw new SyntaxError(`invalid selector: '${ term }'; can't understand '${ term }'`);
  }
  if (!['metadata.name', 'metadata.namespace', ...SELECTABLE_FIELDS[plural] ?? []].includes(field)) {
    throw new SyntaxError(`field label not supported: ${ field }`);
  }

  return (object) => (String(valueAt(object, field) ?? '') === wanted) === (operator !== '!=');
}

/** The objects that a list or watch asks for, by namespace, labels and fields. */
export function selection({ namespace, plural }: Resource, query: URLSearchParams): Selection {
  try {
    const hasLabels = labelSelector(query.get('labelSelector') ?? '');
    const fieldTests = splitTerms(query.get('fieldSelector') ?? '').map((term) => fieldTest(term, plural));

    return (object) => (!namespace || object.metadata.namespace === namespace) && hasLabels(object.metadata.labels) && fieldTests.every((test) => test(object));
  } catch (error) {
    throw new Refusal(status(400, 'BadRequest', (error as Error).message));
  }
}

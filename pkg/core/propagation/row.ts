import { keyOf } from './inventory';
import type { SlimObject } from './objects';
import { isSettled, STATES } from './states';
import type { ContainerCheck, Health, Judgement, ObjectRef, Row, Side } from './types';

export const NO_HEALTH: Health[] = [];
export const NO_CONTAINERS: ContainerCheck[] = [];

export type RowParts = Pick<Row, 'side' | 'kind' | 'namespace' | 'name' | 'role' | 'comparedWith' | 'routes' | 'evidence'>
  & Partial<Pick<Row, 'history' | 'containers' | 'health'>>;

export function refTo({ apiVersion, kind, metadata }: SlimObject, side: Side): ObjectRef {
  return { side, apiVersion, kind, namespace: metadata.namespace, name: metadata.name };
}

export function hasError(health: Health[]): boolean {
  return health.some(({ severity }) => severity === 'error');
}

/** Each state has two ranks, the lower for its unhealthy rows. A row that is fine but unhealthy sorts with the unknown ones. */
function rankOf({ state }: Judgement, history: boolean, health: Health[]): number {
  const unhealthy = history ? hasError(health) : health.length > 0;

  if (history && !unhealthy) {
    return 2 * (STATES.length + STATES.indexOf(state));
  }

  return 2 * STATES.indexOf(unhealthy && isSettled(state) ? 'unknown' : state) + (unhealthy ? 0 : 1);
}

export function createRow(parts: RowParts, judgement: Judgement): Row {
  const { side, kind, namespace, name, history = false, health = NO_HEALTH } = parts;

  return {
    id: `${ side }/${ kind }/${ keyOf(name, namespace) }`,
    side,
    kind,
    namespace,
    name,
    state: judgement.state,
    code: judgement.code,
    reason: judgement.reason,
    nextStep: judgement.nextStep,
    command: judgement.command,
    role: parts.role,
    comparedWith: parts.comparedWith,
    history,
    rank: rankOf(judgement, history, health),
    routes: parts.routes,
    containers: parts.containers ?? NO_CONTAINERS,
    evidence: parts.evidence,
    health,
  };
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function sortRows(rows: Row[]): Row[] {
  return rows.sort((a, b) => a.rank - b.rank || compareText(a.name, b.name) || compareText(a.id, b.id));
}

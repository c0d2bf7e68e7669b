import type { State } from './types';

/** Worst first. */
export const STATES: State[] = ['missing', 'differs', 'unknown', 'pending', 'delivered', 'confirmed', 'not-needed'];

/** The first of the worst. */
export function worstOf<T extends { state: State }>(judged: T[]): T | undefined {
  return judged.reduce<T | undefined>((worst, next) => (!worst || STATES.indexOf(next.state) < STATES.indexOf(worst.state) ? next : worst), undefined);
}

export function isWrong(state: State): boolean {
  return state === 'differs' || state === 'missing';
}

export function hasArrived(state: State): boolean {
  return state === 'confirmed' || state === 'delivered';
}

export function isSettled(state: State): boolean {
  return hasArrived(state) || state === 'not-needed';
}

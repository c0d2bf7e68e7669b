import { afterAll, beforeAll } from 'vitest';
import { Lab } from './lab';

/** A lab for the tests of one file. */
export function useLab(): Lab {
  const lab = new Lab();

  beforeAll(() => lab.start());
  afterAll(() => lab.stop());

  return lab;
}

import { sameVariables } from './review/same-variables';
import type { EnvVar } from '../model/types';
import { setVariable, type FormVariable } from './edit-variables';

export type FieldWriter = (env: EnvVar[], names: FormVariable[], value: string) => EnvVar[];

/** `setVariable` for a field that is typed in. Emptying the field removes its variables; typing again brings back their spellings and places. */
export function createFieldWriter(): FieldWriter {
  let emptied: { names: string; before: EnvVar[]; after: EnvVar[] } | undefined;

  return (env, names, value) => {
    const before = emptied?.names === names.join() && sameVariables(emptied.after, env) ? emptied.before : env;
    const after = names.reduce((variables, name) => setVariable(variables, name, value), before);

    emptied = value ? undefined : { names: names.join(), before, after };

    return after;
  };
}

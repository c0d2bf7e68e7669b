import { isReference } from '../model/env';
import type { EnvVar } from '../model/types';
import { mergeVariables } from './edit-variables';

function spellingsOf(env: EnvVar[], name: string): string {
  return JSON.stringify(env.filter((variable) => variable.name.toUpperCase() === name).map((variable) => [variable.name, variable.value]));
}

/** Makes the edit from `before` to `after` again on `current`. Variables that the edit left alone stay as they now are. */
export function replayEdit(before: EnvVar[], after: EnvVar[], current: EnvVar[]): EnvVar[] {
  const wasEdited = ({ name }: EnvVar): boolean => spellingsOf(before, name.toUpperCase()) !== spellingsOf(after, name.toUpperCase());
  const edited = after.filter((variable) => wasEdited(variable) && !isReference(variable));
  const stillSet = new Set(edited.map(({ name }) => name.toUpperCase()));

  return mergeVariables(current.filter((variable) => !wasEdited(variable) || isReference(variable) || stillSet.has(variable.name.toUpperCase())), edited);
}

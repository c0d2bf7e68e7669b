import { isProxyVariable } from '../../../model/env';
import { overLimit, VALUE_LIMIT } from '../../../model/limits';
import { atLine } from '../read-error';
import { sourceOf, type Part, type Reference } from './parts';

/** An unknown value stops the reading only if a proxy variable depends on it. */
export interface Unknown {
  cause: string;
  line: number;
}

/** `extendsList`: the text adds to a NO_PROXY from outside the script. */
export type Value = { text: string; notes: string[]; extendsList?: boolean } | Unknown;

export interface Expansion {
  /** The variable that is being set. */
  name: string;
  line: number;
  lookUp: (name: string) => Value | undefined;
}

const NOTES_PER_VALUE = 5;

export const isUnknown = (value: Value): value is Unknown => 'cause' in value;

const isList = (name: string): boolean => /no_proxy$/i.test(name);

/** `pa$word` and `pa$$` are passwords. `$PASSWORD`, `${password}` and a `$password` that fills its place are variables. */
function isPasswordText({ source, name }: Reference, before: string, after: string): boolean {
  const fillsItsPlace = /^[:/]?$/.test(before) && /[:@]/.test(after);

  return /^\$(?!\{|env:)/i.test(source) && !fillsItsPlace && !/^[A-Z]{3,}$|\w_/.test(name);
}

function undefinedReference(part: Reference, start: number, whole: string, { name, line }: Expansion): Value {
  const known = (text: string, note: string): Value => ({ text, notes: [atLine(line, note)] });

  if (start < whole.lastIndexOf('@')) {
    if (isPasswordText(part, whole.charAt(start - 1), whole.charAt(start + part.source.length))) {
      return known(part.source, `the $ in the credentials of ${ name } is read as typed. A shell would replace it and what follows.`);
    }

    // What looks like a name may be the password, so it is not repeated.
    return { line, cause: `The credentials in ${ name } refer to a variable that is not set above. Set it, or percent-encode the character if it is literal (%24 for $, %25 for %).` };
  }
  if (isList(name) && isList(part.name) && whole !== part.source) {
    return { ...known('', `${ name } adds to an earlier ${ part.name } that is not in this text, so only the added entries are read.`), extendsList: true };
  }
  const mayBePassword = (!isProxyVariable(name) || /\/\/[^/]*:/.test(whole.slice(0, Math.min(start, 512)))) && !/proxy|host|port/i.test(part.name);

  return { line, cause: `${ name } refers to ${ mayBePassword ? 'a variable' : `${ part.name }, a variable` } that no earlier statement sets. Set it above, or write its value in single quotes.` };
}

function choose(part: Reference, { operator, other }: NonNullable<Reference['choice']>, expansion: Expansion): Value {
  const value = expansion.lookUp(part.name);

  if (value && isUnknown(value)) {
    return value;
  }
  const present = value && (value.text !== '' || !operator.startsWith(':')) ? value : undefined;
  const ifPresent = operator.endsWith('+');
  const chosen = ifPresent ? expand(present ? other : [], expansion) : present ?? expand(other, expansion);

  if (value || isUnknown(chosen)) {
    return chosen;
  }

  const note = atLine(expansion.line, `${ expansion.name } depends on a variable that is not in this text, which is taken to be unset.`);

  return { ...chosen, notes: [...chosen.notes, note], extendsList: isList(expansion.name) && isList(part.name) };
}

function expandPart(part: Part, start: number, whole: string, expansion: Expansion): Value {
  const { name, line } = expansion;

  if (part.kind === 'text') {
    return { text: part.source, notes: part.doubt ? [atLine(line, `in ${ name }, ${ part.doubt }`)] : [] };
  }
  if (part.kind === 'code') {
    return { line, cause: `${ name } takes its value from a command or an expression, and nothing here is run. Write the value itself, in single quotes.` };
  }

  return part.choice ? choose(part, part.choice, expansion) : expansion.lookUp(part.name) ?? undefinedReference(part, start, whole, expansion);
}

/** Replaces references with the values that the text gave them earlier. */
export function expand(parts: Part[], expansion: Expansion): Value {
  const whole = sourceOf(parts);
  const tooLong = { line: expansion.line, cause: overLimit(expansion.name, VALUE_LIMIT) };
  const notes = new Set<string>();
  let text = '';
  let start = 0;
  let extendsList = false;

  if (whole.length > VALUE_LIMIT.bytes) {
    return tooLong;
  }
  for (const part of parts) {
    const value = expandPart(part, start, whole, expansion);

    if (isUnknown(value)) {
      return value;
    }
    text += value.text;
    start += part.source.length;
    extendsList ||= Boolean(value.extendsList);
    value.notes.forEach((note) => notes.add(note));
    if (text.length > VALUE_LIMIT.bytes) {
      return tooLong;
    }
  }

  return { text, notes: [...notes].slice(0, NOTES_PER_VALUE), extendsList };
}

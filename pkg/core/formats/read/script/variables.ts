import { isProxyVariable } from '../../../model/env';
import { exceeds, overLimit, VALUE_LIMIT } from '../../../model/limits';
import type { EnvVar } from '../../../model/types';
import { setsProxyVariable } from '../looks-like-config';
import { atLine, ReadError } from '../read-error';
import type { Format, ReadConfig } from '../types';
import { expand, isUnknown, type Value } from './expand';
import type { Part } from './parts';

interface Binding {
  name: string;
  value: Value;
  line: number;
  block?: Block;
}

/** Identifies statements that may or may not run, such as a branch or a function. */
export type Block = number;

/** The start of a line that continues a list or a URL, and is no command. */
export const STRAY_VALUE = /^(?:[\w*.:/-]*,|\*?\.\w|\d+\.\d|https?:\/\/|localhost\b|[\w-]+(?:\.[\w-]+){2,}$)/;

/** A row copied from a table, or a Dockerfile's `ENV NAME value`. */
const NAME_WITHOUT_EQUALS = /^(?:ENV )?(?:containerd_)?(?:https?|no|all)_proxy[ \t:,]+\S/i;

/** The variables that a script sets, followed statement by statement without running anything. */
export class Variables {
  private readonly bindings = new Map<string, Binding>();
  private readonly notes: string[] = [];
  private followsProxyVariable = false;

  /** Windows ignores the case of names. */
  constructor(private readonly ignoreCase: boolean = false) {}

  private key(name: string): string {
    return this.ignoreCase ? name.toUpperCase() : name;
  }

  has(name: string): boolean {
    return this.bindings.has(this.key(name));
  }

  evaluate(name: string, parts: Part[], line: number): Value {
    return expand(parts, { name, line, lookUp: (other) => this.bindings.get(this.key(other))?.value });
  }

  assign(name: string, parts: Part[], line: number, block?: Block): void {
    this.set(name, this.evaluate(name, parts, line), line, block);
  }

  set(name: string, value: Value, line: number, block?: Block): void {
    const earlier = this.bindings.get(this.key(name));
    const binding = { name: earlier?.name ?? name, value, line, block };

    if (earlier && !isUnknown(value)) {
      const mayNotRun = block !== undefined && block !== earlier.block;

      if (mayNotRun && (isUnknown(earlier.value) || earlier.value.text !== value.text)) {
        binding.value = { line, cause: `${ name } has one value here and another on line ${ earlier.line }, and which applies depends on what runs. Keep one.` };
      } else if (isProxyVariable(name) && !isUnknown(earlier.value) && !value.text.includes(earlier.value.text)) {
        this.note(line, `${ name } replaces the value from line ${ earlier.line }.`);
      }
    }
    this.bindings.set(this.key(name), binding);
    this.followsProxyVariable = isProxyVariable(name);
  }

  /** A removal inside a block is passed over: it is nearly always a profile's "proxy off" function. */
  unset(name: string, line: number, block?: Block): void {
    if (this.has(name) && isProxyVariable(name)) {
      this.note(line, block === undefined ? `${ name } is removed again.` : `${ name } is removed only under a condition or in a function, so it is kept.`);
    }
    if (block === undefined) {
      this.bindings.delete(this.key(name));
    }
  }

  /** Passes over an unrelated statement, unless that would lose a proxy value. */
  skip(statement: string, line: number): void {
    if (this.followsProxyVariable && STRAY_VALUE.test(statement)) {
      throw new ReadError('This looks like the rest of the value before it. Put the whole value on one line, in quotes.', line);
    }
    if (!/^@?(?:echo|printf|alias|grep|sed|test|if|write-\w+|\[\[?)\s/i.test(statement) && setsProxyVariable(statement)) {
      throw new ReadError('This seems to set a proxy variable, but not in the format of the other lines. Write it as they do, or as NAME=value.', line);
    }
    if (NAME_WITHOUT_EQUALS.test(statement)) {
      throw new ReadError('This names a proxy variable but has no = after it. Write it as NAME=value.', line);
    }
    this.followsProxyVariable = false;
  }

  note(line: number, message: string): void {
    this.notes.push(atLine(line, message));
  }

  get proxyNames(): string[] {
    return [...this.bindings.values()].map(({ name }) => name).filter(isProxyVariable);
  }

  /** The proxy variables as the script leaves them. Throws if one cannot be known. */
  toConfig(format: Format): ReadConfig {
    const env: EnvVar[] = [];
    const notes: string[] = [];
    const extended: string[] = [];

    for (const { name, value, line, block } of [...this.bindings.values()].filter((binding) => isProxyVariable(binding.name))) {
      if (isUnknown(value)) {
        throw new ReadError(value.line === line ? value.cause : `${ value.cause } ${ name }, on line ${ line }, depends on it.`, value.line);
      }
      if (exceeds(value.text, VALUE_LIMIT)) {
        throw new ReadError(overLimit(name, VALUE_LIMIT), line);
      }
      if (value.text.includes('\uFFFD')) {
        throw new ReadError(`${ name } holds a character that is not UTF-8. Save the file as UTF-8.`, line);
      }
      env.push({ name, value: value.text });
      extended.push(...value.extendsList ? [name] : []);
      notes.push(...value.notes, ...block === undefined ? [] : [atLine(line, `${ name } is set only under a condition, in a function or for one command.`)]);
    }

    return { input: { env }, format, notes: [...notes, ...this.notes], ...extended.length > 0 && { extended } };
  }
}

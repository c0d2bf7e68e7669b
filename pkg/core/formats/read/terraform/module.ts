import { atLine, ReadError } from '../read-error';
import { expand, isUnknown, type Value } from '../script/expand';
import { code, reference, text, type Part } from '../script/parts';
import { blocksOf, type Attribute, type Body } from './hcl-body';

const CHAIN_LIMIT = 32;

function partsOf({ tokens: [token, extra] }: Attribute): Part[] {
  if (!token || extra) {
    return [code('')];
  }
  if (/^(?:var|local)\.[\w-]+$/.test(token.source)) {
    return [reference(`\${${ token.source }}`, token.source)];
  }

  return token.parts ?? [/^(?:\d+|true|false)$/.test(token.source) ? text(token.source) : code('')];
}

/** Works out strings from literals, locals and the defaults of variables. Functions are not run. */
export class Module {
  private readonly definitions = new Map<string, Attribute>();
  private readonly values = new Map<string, Value>();
  private depth = 0;

  constructor(file: Body) {
    blocksOf(file, 'locals').forEach(({ attributes }) => attributes.forEach((attribute, name) => this.definitions.set(`local.${ name }`, attribute)));
    for (const { labels, attributes } of blocksOf(file, 'variable')) {
      const fallback = attributes.get('default');

      if (fallback) {
        this.definitions.set(`var.${ labels[0] }`, fallback);
      }
    }
  }

  private lookUp(name: string, line: number): Value {
    const definition = this.definitions.get(name);

    if (!definition || this.depth > CHAIN_LIMIT) {
      return { line, cause: `${ name } has no value in this file. Check the cluster's YAML from Rancher instead.` };
    }
    if (!this.values.has(name)) {
      this.values.set(name, { line, cause: `${ name } refers to itself.` });
      this.depth++;
      const value = this.evaluate(name, definition);
      const notes = name.startsWith('var.') ? [atLine(definition.line, `${ name } is taken to have its default.`)] : [];

      this.depth--;
      this.values.set(name, isUnknown(value) ? value : { ...value, notes: [...value.notes, ...notes] });
    }

    return this.values.get(name) as Value;
  }

  private evaluate(name: string, attribute: Attribute): Value {
    const parts = partsOf(attribute);
    const { line } = attribute;

    if (parts.some(({ kind }) => kind === 'code')) {
      return { line, cause: `${ name } comes from an expression, and nothing here is run. Check the cluster's YAML from Rancher instead.` };
    }

    return expand(parts, { name, line, lookUp: (other) => this.lookUp(other, line) });
  }

  /** For a value that the findings cannot do without. */
  require(name: string, attribute: Attribute | undefined, notes: string[]): string {
    const value = attribute ? this.evaluate(name, attribute) : { text: '', notes: [] };

    if (isUnknown(value)) {
      throw new ReadError(value.cause, value.line);
    }
    notes.push(...value.notes);

    return value.text;
  }

  /** For a value that only adds context. */
  optional(attribute: Attribute | undefined): string | undefined {
    const value = attribute && this.evaluate('This value', attribute);

    return value && !isUnknown(value) ? value.text : undefined;
  }
}

import { ReadError } from '../read-error';
import { sourceOf } from '../script/parts';
import type { Token } from './hcl-tokens';

export interface Attribute {
  tokens: Token[];
  line: number;
}

export interface Body {
  attributes: Map<string, Attribute>;
  blocks: Block[];
}

export interface Block extends Body {
  type: string;
  labels: string[];
  line: number;
}

const NESTING_LIMIT = 32;

const nameOf = (token: Token): string => token.parts ? sourceOf(token.parts) : token.source;

/** Splits at the line breaks and commas that are outside all brackets. */
function splitItems(tokens: Token[]): Token[][] {
  const items: Token[][] = [[]];
  const open: Token[] = [];

  for (const token of tokens) {
    if ('([{'.includes(token.source)) {
      open.push(token);
    } else if (')]}'.includes(token.source) && !open.pop()) {
      throw new ReadError('A bracket closes here that never opened.', token.line);
    }
    if (open.length === 0 && (token.source === '\n' || token.source === ',')) {
      items.push([]);
    } else {
      items.at(-1)?.push(token);
    }
  }
  if (open.length > 0) {
    throw new ReadError('A bracket opens here and never closes.', open.at(-1)?.line);
  }

  return items.filter((item) => item.length > 0);
}

/** The attributes and blocks of a file or a block, or the entries of an object. */
export function parseBody(tokens: Token[], depth: number = 0): Body {
  const body: Body = { attributes: new Map(), blocks: [] };

  for (const [first, ...rest] of splitItems(tokens) as [Token, ...Token[]][]) {
    const { line } = first;
    const opening = rest.findIndex(({ source }) => source === '{');

    if (rest[0]?.source === '=' || rest[0]?.source === ':') {
      if (body.attributes.has(nameOf(first))) {
        throw new ReadError('This argument is set twice.', line);
      }
      body.attributes.set(nameOf(first), { tokens: rest.slice(1), line });
    } else if (opening !== -1 && rest.at(-1)?.source === '}' && depth < NESTING_LIMIT) {
      body.blocks.push({ type: first.source, labels: rest.slice(0, opening).map(nameOf), line, ...parseBody(rest.slice(opening + 1, -1), depth + 1) });
    } else {
      throw new ReadError('This is neither an argument nor a block of Terraform, or it is nested too deeply.', line);
    }
  }

  return body;
}

export function blocksOf(body: Body | undefined, type: string): Block[] {
  return body?.blocks.filter((block) => block.type === type) ?? [];
}

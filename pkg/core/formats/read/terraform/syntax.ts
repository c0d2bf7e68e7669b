/** Terraform's language, HCL, as a tree. */

export type Expression = { source: string; line: number } & (
  | { kind: 'literal'; value: string | number | boolean | null }
  | { kind: 'template'; parts: Expression[]; isHeredoc?: boolean }
  | { kind: 'name'; name: string }
  /** `a.b` and `a[b]`. A splat has no key. */
  | { kind: 'index'; of: Expression; key?: Expression }
  | { kind: 'call'; name: string; args: Expression[]; spreadsLast?: boolean }
  | { kind: 'list'; items: Expression[] }
  | { kind: 'object'; entries: [key: Expression, value: Expression][] }
  | { kind: 'operation'; operator: string; operands: Expression[] }
  | { kind: 'conditional'; condition: Expression; then: Expression; otherwise: Expression }
  | { kind: 'for'; names: string[]; collection: Expression; key?: Expression; value: Expression; condition?: Expression }
);

export interface Body {
  file: string;
  line: number;
  attributes: Map<string, Expression>;
  blocks: Block[];
}

export interface Block extends Body {
  type: string;
  labels: string[];
}

export function blocksOf(body: Body, type: string): Block[] {
  return body.blocks.filter((block) => block.type === type);
}

import { Composer, Lexer, Parser, type CST, type Document } from 'yaml';

/** The library recurses into nested nodes, and V8 aborts if its stack runs out while it compiles a pattern. */
const NESTING_LIMIT = 200;

/** The library checks for repeated keys in quadratic time, so the caller does it instead. */
const OPTIONS = { merge: true, uniqueKeys: false, logLevel: 'error' } as const;

export type Refuse = (cause: string, offset?: number) => never;

function* syntaxOf(text: string, refuse: Refuse, mostTokens: number): Generator<CST.Token> {
  const parser = new Parser();
  let tokens = 0;

  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === 'error') {
        return;
      }
    }
    if (++tokens > mostTokens) {
      refuse(`one document is over the limit of ${ mostTokens.toLocaleString('en-US') } words and symbols`, parser.offset);
    }
    if (parser.stack.length > NESTING_LIMIT) {
      refuse(`it is nested past the limit of ${ NESTING_LIMIT } levels`, parser.offset);
    }
  }
  yield* parser.end();
}

/** YAML documents as nodes with their places. Reading stops at the first text that is no YAML, which leaves an error on its document. */
export function yamlNodes(text: string, refuse: Refuse, mostTokens: number = Infinity): Document.Parsed[] {
  return [...new Composer(OPTIONS).compose(syntaxOf(text, refuse, mostTokens), true)];
}

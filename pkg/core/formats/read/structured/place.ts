import { isCollection, isNode } from 'yaml';
import { lineAt, ReadError } from '../read-error';
import { yamlNodes } from '../yaml-nodes';

type Path = (string | number)[];

/** Above this, parsing again just to name a line would delay the refusal. */
const LOCATABLE_LENGTH = 1024 * 1024;

/** Where a parsed value came from. The line is looked up only for a refusal. */
export class Place {
  constructor(private readonly locate: (path: Path) => number | undefined, private readonly path: Path = []) {}

  at(...keys: Path): Place {
    return new Place(this.locate, [...this.path, ...keys]);
  }

  refuse(cause: string): never {
    throw new ReadError(cause, this.locate(this.path));
  }
}

/** The place of one of `parseDocuments`' results. JSON is YAML too, so one parser finds the lines of both. */
export function placeOfDocument(text: string, index: number): Place {
  return new Place((path) => {
    if (text.length > LOCATABLE_LENGTH) {
      return undefined;
    }
    const documents = yamlNodes(text, (cause, offset = 0) => {
      throw new ReadError(`This cannot be read: ${ cause }.`, lineAt(text, offset));
    });
    let node: unknown = documents.map(({ contents }) => contents).filter((contents) => isCollection(contents) || contents?.toJSON() !== null)[index];

    for (const key of path) {
      node = (isCollection(node) && node.get(key, true)) || node;
    }

    return isNode(node) && node.range ? lineAt(text, node.range[0]) : undefined;
  });
}

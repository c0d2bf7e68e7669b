import { refuse } from '../read-error';
import type { Position } from '../types';

export type Path = (string | number)[];

/** With `isBlock`, the value is text whose lines follow the line of its key, one for one. */
export type Located = Position & { isBlock?: boolean };

/** Where a parsed value came from. The position is looked up only when it is needed. */
export class Place {
  constructor(private readonly locate: (path: Path) => Located, private readonly parent?: Place, readonly key?: string | number) {}

  at(...keys: Path): Place {
    return keys.reduce<Place>((parent, key) => new Place(this.locate, parent, key), this);
  }

  get path(): Path {
    return this.parent && this.key !== undefined ? [...this.parent.path, this.key] : [];
  }

  get located(): Located {
    return this.locate(this.path);
  }

  get position(): Position {
    const { line, column, file } = this.located;

    return { line, ...column && { column }, ...file && { file } };
  }

  refuse(cause: string): never {
    refuse(cause, this.located);
  }
}

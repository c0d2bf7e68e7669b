import type { Block } from '../script/variables';
import type { Command, Word } from './commands';

const OPENING = new Set(['if', 'case', 'for', 'while', 'until', '{']);
const CLOSING = new Set(['fi', 'esac', 'done', '}']);
const BRANCHING = new Set(['then', 'else', 'elif', 'do']);

/** Follows a shell's control flow far enough to tell which commands are sure to run. */
export class Blocks {
  private readonly open: Block[] = [];
  private count = 0;
  private afterTest = false;
  private afterCase = false;
  current?: Block;

  /** A block for variables that one command alone receives. */
  fresh(): Block {
    return ++this.count;
  }

  /** Returns the command's words without the keywords that lead them. */
  enter({ words, end }: Command): Word[] {
    let index = words[0]?.source === 'function' ? 2 : 0;

    if (this.afterCase && this.open.pop()) {
      this.open.push(this.fresh());
    }
    for (; index < words.length; index++) {
      const keyword = words[index]?.source ?? '';

      if (CLOSING.has(keyword) || BRANCHING.has(keyword)) {
        this.open.pop();
      } else if (!OPENING.has(keyword)) {
        break;
      }
      if (!CLOSING.has(keyword)) {
        this.open.push(this.fresh());
      }
    }
    const rest = words.slice(index);
    const alwaysSucceeds = /^(?:export$|\w+=)/.test(rest[0]?.source ?? '');

    this.current = this.afterTest ? this.fresh() : this.open.at(-1);
    this.afterCase = end === ';;';
    if (words.length > 0) {
      this.afterTest = end === '||' || (end === '&&' && (this.afterTest || !alwaysSucceeds));
    }

    return rest;
  }
}

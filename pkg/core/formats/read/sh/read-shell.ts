import { isProxyVariable } from '../../../model/env';
import { setsProxyVariable } from '../looks-like-config';
import { ReadError } from '../read-error';
import { isUnknown } from '../script/expand';
import { code, sourceOf } from '../script/parts';
import { STRAY_VALUE, Variables } from '../script/variables';
import { readHelmValues } from '../structured/helm-values';
import { Place } from '../structured/place';
import { followSystemd, isSystemd } from '../systemd';
import type { ReadConfig } from '../types';
import { assignmentsIn, declareVariables, proxyAssignmentsIn, SPLIT_VALUE } from './assignments';
import { Blocks } from './blocks';
import { shellCommands, type Word } from './commands';
import { readHelmArguments, type HelmArguments } from './helm-arguments';

const DECLARATIONS = new Set(['export', 'declare', 'typeset', 'readonly', 'local']);
/** Other shells' ways to set a variable, and commands whose arguments only mention one. */
const NOT_AN_ENVIRONMENT = new Set(['set', 'setx', 'setenv', 'eval', 'alias', 'grep', 'sed']);

const sourcesOf = (words: Word[]): string => words.map((word) => word.source).join(' ');

class Shell {
  readonly variables = new Variables();
  readonly helm: HelmArguments = {};
  helmLine?: number;
  /** Whether a variable was left out because it is for one command, or is written to a file. */
  leftOut = false;
  private readonly blocks = new Blocks();

  constructor(private readonly includeCommands: boolean) {}

  follow(script: string, firstLine: number = 1, nested: boolean = false): this {
    let download: Word[] | undefined;

    for (const command of shellCommands(script, firstLine)) {
      const words = this.blocks.enter(command);

      if (download && words.length > 0) {
        this.register(download, words);
        download = undefined;
      } else if (command.end === '|' && words.some(({ source }) => source.endsWith('/system-agent-install.sh'))) {
        download = words;
      } else {
        this.run(words);
      }
      if (command.hereDocument && setsProxyVariable(command.hereDocument.source) && this.includes(command.hereDocument.line) && !nested) {
        this.followHereDocument(command.hereDocument);
      }
    }

    return this;
  }

  private includes(line: number): boolean {
    if (!this.includeCommands) {
      this.leftOut = true;
      this.variables.note(line, 'the proxy variables here are for one command or another file, and are left out.');
    }

    return this.includeCommands;
  }

  private followHereDocument({ parts, line }: Word): void {
    const body = this.variables.evaluate('The here-document', parts, line);

    if (isUnknown(body)) {
      throw new ReadError(body.cause, body.line);
    }
    if (isSystemd(body.text)) {
      followSystemd(body.text, this.variables, line);
    } else {
      this.follow(body.text, line, true);
    }
  }

  /** `A=b curl … | sudo A=b sh`: the installer keeps only what stands after the pipe. */
  private register(download: Word[], install: Word[]): void {
    const kept = proxyAssignmentsIn(install);
    const keptSources = new Set(install.map((word) => word.source));
    const lost = download.find((word) => proxyAssignmentsIn([word]).length > 0 && !keptSources.has(word.source));
    const dropsEnvironment = keptSources.has('sudo') && !/ (?:-E|--preserve-env)/.test(sourcesOf(install));

    if (lost) {
      throw new ReadError('The proxy variables before curl differ from those after the pipe, which are the ones that the node keeps. Make them the same.', lost.line);
    }
    for (const name of dropsEnvironment ? this.variables.proxyNames : []) {
      if (!kept.some((assignment) => assignment.name.toUpperCase() === name.toUpperCase())) {
        throw new ReadError(`sudo does not pass ${ name } on to the installer. Repeat it after sudo.`, install[0]?.line);
      }
    }
    kept.forEach(({ name, parts, line }) => this.variables.assign(name, parts, line));
  }

  private run(words: Word[]): void {
    const start = words.findIndex((word) => assignmentsIn(word).length === 0);
    const [program, ...args] = start === -1 ? [] : words.slice(start);
    const leading = (start === -1 ? words : words.slice(0, start)).flatMap(assignmentsIn);
    const block = this.blocks.current;

    if (!program || DECLARATIONS.has(program.source)) {
      leading.forEach(({ name, parts, line }) => this.variables.assign(name, parts, line, block));
      declareVariables(args, this.variables, block);
    } else if (program.source === 'unset') {
      args.forEach(({ source, line }) => this.variables.unset(source, line, block));
    } else if (program.source === 'read' || (program.source === 'printf' && args[0]?.source === '-v')) {
      args.filter(({ source }) => /^\w+$/.test(source)).forEach(({ source, line }) => this.variables.assign(source, [code('')], line, block));
    } else if (leading.some(({ name, parts }) => isProxyVariable(name) && (sourceOf(parts).endsWith(',') || STRAY_VALUE.test(program.source)))) {
      throw new ReadError(SPLIT_VALUE, program.line);
    } else if (readHelmArguments(words, this.variables, this.helm)) {
      this.helmLine ??= program.line;
    } else {
      this.runProgram(program, words);
    }
  }

  /** Covers `A=b program`, `env A=b`, `docker run -e A=b` and `echo A=b >> file`. */
  private runProgram(program: Word, words: Word[]): void {
    const assignments = NOT_AN_ENVIRONMENT.has(program.source) ? [] : proxyAssignmentsIn(words);

    if (assignments.length === 0) {
      this.variables.skip(sourcesOf(words), program.line);
    } else if (this.includes(program.line)) {
      const block = this.blocks.fresh();

      assignments.forEach(({ name, parts, line }) => this.variables.assign(name, parts, line, block));
    }
  }
}

/** Reads an env file or a shell script. Variables for single commands count only when the script sets none for itself. */
export function readShell(script: string): ReadConfig[] {
  const first = new Shell(false).follow(script);
  const { variables, helm, helmLine } = first.leftOut && first.variables.proxyNames.length === 0 ? new Shell(true).follow(script) : first;
  const own = variables.toConfig('shell');

  if (helmLine === undefined) {
    return [own];
  }
  const chart = readHelmValues({ ...helm, extraEnv: helm.extraEnv?.filter(Boolean) }, new Place(() => helmLine));

  return own.input.env.length > 0 ? [own, { ...chart, name: 'helm --set' }] : [chart];
}

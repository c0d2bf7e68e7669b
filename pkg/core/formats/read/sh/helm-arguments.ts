import { ReadError } from '../read-error';
import { isUnknown } from '../script/expand';
import { withoutPrefix } from '../script/parts';
import type { Variables } from '../script/variables';
import type { Word } from './commands';

export interface HelmArguments {
  proxy?: string;
  noProxy?: string;
  extraEnv?: Record<string, string>[];
}

const OUR_KEY = /(?:^|,)(?:proxy|noProxy|extraEnv\b[^=]{0,32})=/;

/** Helm ends a value at a comma, and a backslash makes the next character literal. */
function splitSettings(argument: string): string[] {
  const settings = [''];

  for (const [piece] of argument.matchAll(/\\.|,|[^\\,]+/gs)) {
    settings.push(piece === ',' ? '' : settings.pop() + piece.replace(/^\\/, ''));
  }

  return settings.filter(Boolean);
}

function store(setting: string, values: HelmArguments, line: number): void {
  const [, key, value = ''] = /^([^=]+)=(.*)$/s.exec(setting) ?? [];
  const [, index, field] = /^extraEnv\[(\d{1,3})\]\.(name|value)/.exec(key ?? '') ?? [];

  if (!key) {
    throw new ReadError('Helm ends a --set value at each comma. Write the commas as \\, and put the argument in single quotes.', line);
  }
  if (key === 'proxy' || key === 'noProxy') {
    values[key] = value;
  } else if (field) {
    values.extraEnv ??= [];
    values.extraEnv[Number(index)] = { ...values.extraEnv[Number(index)], [key.replace(/^[^.]*\./, '')]: value };
  }
}

/** Adds a command's `--set` arguments for Rancher's chart to `values`, and tells whether it had any. */
export function readHelmArguments(words: Word[], variables: Variables, values: HelmArguments): boolean {
  let found = false;

  words.forEach((word, index) => {
    const [flag, kind, joined] = /^--set(-\w+)?(?:(=)|$)/.exec(word.source) ?? [];
    const argument = joined && flag ? { ...word, source: word.source.slice(flag.length), parts: withoutPrefix(word.parts, flag.length) } : words[index + 1];

    if (!flag || !argument || !OUR_KEY.test(argument.source)) {
      return;
    }
    if (kind === '-json' || kind === '-file') {
      throw new ReadError(`--set${ kind } is not read. Check the output of "helm get values" instead.`, word.line);
    }
    const value = variables.evaluate('--set', argument.parts, word.line);

    if (isUnknown(value)) {
      throw new ReadError(value.cause, value.line);
    }
    (kind === '-literal' ? [value.text] : splitSettings(value.text)).forEach((setting) => store(setting, values, word.line));
    found = true;
  });

  return found;
}

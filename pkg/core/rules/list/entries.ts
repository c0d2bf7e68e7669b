import { maskSecrets } from '../../secrets/mask';
import type { EntryRule } from '../entry/entry-rule';
import { withEntry } from '../entry/entry-rule';
import { ENTRY_RULES } from '../entry/examine-entry';
import { choice, safeFix, type PlannedFix, type Report, type Rule } from '../rule';
import type { ListVariable, Setup } from '../setup';
import { about, edit } from '../variable';
import { removal, type ExaminedEntry } from './examine-list';

const LONGEST_QUOTE = 60;

/** `name:text` may be a login, so an entry with such a colon is never repeated. */
function isQuotable(text: string): boolean {
  const withoutScheme = text.replace(/^\w{1,16}:\/\//, '');

  return text.length <= LONGEST_QUOTE && !/[\p{C}=]/u.test(text) && (!withoutScheme.includes(':') || /^[^:]*\.[^:]*:\d{1,5}(?:\/[\w/]*)?$|^\[?[0-9a-f]{0,4}:[0-9a-f]{0,4}:[0-9a-f:./\]]*$/i.test(withoutScheme));
}

/** An entry for a message, unless it could give a password away. */
function quote(text: string, { input }: Setup): string | undefined {
  return isQuotable(text) && maskSecrets(text, input.env) === text ? text : undefined;
}

function removeChoice(list: ListVariable, entry: ExaminedEntry): PlannedFix {
  return choice('remove', 'Remove the entry', () => edit(list, [removal(list, entry)]));
}

function entryReport(list: ListVariable, entry: ExaminedEntry, setup: Setup, isShown: boolean): Report {
  const { problem, severity, mended, readings = [] } = entry.fault ?? {};
  const shown = isShown ? quote(entry.text, setup) ?? (entry.fault?.code === 'no-proxy-stray-characters' ? quote(mended ?? '', setup) : undefined) : undefined;
  const change = (make: typeof choice, text: string, index: number): PlannedFix => (
    make(`change-${ index + 1 }`, shown && quote(text, setup) ? `Change to ${ text }` : 'Correct the entry', () => edit(list, [{ ...entry, text }]))
  );

  return {
    ...about(list),
    severity,
    message: `${ shown || `Entry ${ entry.index + 1 } of ${ list.name }` } ${ problem }`,
    span: entry,
    fixes: mended === undefined
      ? [...readings.map((text, index) => change(choice, text, index)), ...(severity === 'hint' ? [] : [removeChoice(list, entry)])]
      : [mended === '' ? { ...removeChoice(list, entry), safe: true } : change(safeFix, mended, 0)],
  };
}

/** Quoting is costly, and a long run of findings is summed up anyway. */
const MOST_QUOTED = 12;

function asRule({ code, severity, doc, example }: EntryRule): Rule {
  const check = (setup: Setup): Report[] => setup.lists.flatMap((list) => list.entries
    .filter(({ fault }) => fault?.code === code)
    .map((entry, position) => entryReport(list, entry, setup, position < MOST_QUOTED)));

  return { code, severity, doc, example, check };
}

const noProxyCredentials: Rule = {
  code: 'no-proxy-credentials',
  severity: 'error',
  doc: 'An entry has an `@`. It never matches, and a proxy URL was probably pasted into the wrong field.',
  example: withEntry('http://svc:Heron7@proxy.example.com:3128'),
  check: ({ lists }) => lists.flatMap((list) => list.entries.filter(({ isSecret }) => isSecret).map((entry) => ({
    ...about(list),
    message: `${ list.name } holds what looks like a URL with credentials. It never matches, and shows them to anyone who reads the list. Keep only host names.`,
    span: entry,
    // With commas inside, the span may hold good entries too.
    fixes: entry.text.includes(',') ? [] : [removeChoice(list, entry)],
  }))),
};

const noProxyDuplicate: Rule = {
  code: 'no-proxy-duplicate',
  severity: 'hint',
  doc: 'An entry is listed more than once, which is harmless.',
  example: withEntry('.svc'),
  check: ({ lists }) => lists.flatMap((list) => {
    const seen = new Set<string>();
    const repeats = list.entries.filter(({ text, fault, isSecret }) => !fault && !isSecret && (seen.has(text.toLowerCase()) || !seen.add(text.toLowerCase())));
    const fix = safeFix('remove', 'Remove the repeats', () => edit(list, repeats.map((entry) => removal(list, entry))));

    return repeats[0] ? [{ ...about(list), message: `${ list.name } repeats ${ repeats.length === 1 ? 'an entry' : `${ repeats.length } entries` }. Once is enough.`, span: repeats[0], fixes: [fix] }] : [];
  }),
};

const noProxyEverything: Rule = {
  code: 'no-proxy-everything',
  severity: 'warning',
  doc: '`*` alone turns the proxy off. In a list it does so for Go only, and so does a `/0` range for addresses.',
  example: withEntry('*'),
  check: ({ lists }) => lists.flatMap((list) => list.entries.filter(({ text, fault }) => !fault && (text === '*' || /\/0+$/.test(text)) && !text.includes('@')).map((entry) => {
    const isStar = entry.text === '*';
    const keepOnly = choice('keep-only', 'Keep only *: use no proxy', () => edit(list, [{ start: 0, end: list.value.length, text: '*' }]));
    const effect = isStar ? '* in a list turns the proxy off for Go' : 'A /0 range sends every address direct for Go';

    return list.entries.length === 1 && isStar
      ? { ...about(list), message: `${ list.name } is *, which turns the proxy off for everything. List only the hosts to reach directly.`, span: entry }
      : { ...about(list), message: `${ effect } but means nothing to curl, so they take different routes. Remove it.`, span: entry, fixes: [removeChoice(list, entry), ...(isStar ? [keepOnly] : [])] };
  })),
};

export const LIST_ENTRY_RULES = [noProxyCredentials, ...ENTRY_RULES.map(asRule), noProxyEverything, noProxyDuplicate];

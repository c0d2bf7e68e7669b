import { isLoopback, parseAddress, unmapped, type Range } from '../address/address';
import { findHolder, mergeRanges } from '../address/range-set';
import { CURRENT_GO } from '../client';
import { readGoEntry } from './go-list';

/** What a list keeps off the proxy for Rancher's agents, indexed so that thousands of nodes can be looked up. */
export interface Coverage {
  /** Whether the list holds every address of the range, in one entry or several. */
  hasRange(range: Range): boolean;
  /** Whether an entry matches the host, on this port or on every port. */
  lists(host: string, port?: string): boolean;
  /** Also true of loopback, which Go never sends to a proxy. */
  isDirect(host: string, port?: string): boolean;
}

export function coverageOf(entries: string[]): Coverage {
  const patterns = entries.flatMap((entry) => readGoEntry(entry, CURRENT_GO) ?? []);
  const everything = patterns.some(({ kind }) => kind === 'everything');
  const ranges = mergeRanges(patterns.flatMap((pattern) => (pattern.kind === 'range' && !pattern.port ? [pattern.range] : [])));
  const keys = new Set<string>();

  for (const pattern of patterns) {
    if (pattern.kind === 'range' && pattern.port) {
      keys.add(`${ pattern.range.first } ${ pattern.port }`);
    } else if (pattern.kind === 'name') {
      keys.add(`${ pattern.suffix } ${ pattern.port }`);
      keys.add(`${ pattern.includesApex ? pattern.suffix.slice(1) : pattern.suffix } ${ pattern.port }`);
    }
  }
  const hasRange = (range: Range): boolean => everything || findHolder(ranges, unmapped(range)) !== undefined;

  function lists(host: string, port = ''): boolean {
    const address = parseAddress(host);

    if (address) {
      return hasRange(address) || keys.has(`${ unmapped(address).first } ${ port }`);
    }
    const suffixes = Array.from(host.matchAll(/\./g), ({ index }) => host.slice(index));

    return everything || [host, ...suffixes].some((name) => keys.has(`${ name } `) || keys.has(`${ name } ${ port }`));
  }

  function isDirect(host: string, port?: string): boolean {
    const address = parseAddress(host);

    return (address ? isLoopback(address) : host === 'localhost') || lists(host, port);
  }

  return { hasRange, lists, isDirect };
}

import { ADDRESS_BITS, contains, networkOf, type Range } from './address';

function compare(a: Range, b: Range): number {
  return a.family - b.family || Number(a.first > b.first) - Number(a.first < b.first);
}

/** Sorted, with ranges that touch or overlap joined. */
export function mergeRanges(ranges: Range[]): Range[] {
  const merged: Range[] = [];

  for (const range of ranges.toSorted(compare)) {
    const previous = merged.at(-1);

    if (previous?.family !== range.family || range.first > previous.last + 1n) {
      merged.push({ ...range });
    } else if (range.last > previous.last) {
      previous.last = range.last;
    }
  }

  return merged;
}

/** The one of these sorted, disjoint ranges that holds all of `range`. */
export function findHolder(sorted: Range[], range: Range): Range | undefined {
  let low = 0;
  let high = sorted.length;

  while (low < high) {
    const middle = (low + high) >> 1;

    if (compare(sorted[middle] as Range, range) <= 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  const candidate = sorted[low - 1];

  return candidate && contains(candidate, range) ? candidate : undefined;
}

/** The fewest networks that hold exactly these addresses, in order. */
export function exactNetworks(ranges: Range[]): Range[] {
  return mergeRanges(ranges).flatMap((range) => {
    const networks: Range[] = [];

    for (let first = range.first; first <= range.last;) {
      const rest = { ...range, first };
      let prefix = ADDRESS_BITS[range.family];

      while (prefix > 0 && contains(rest, networkOf(rest, prefix - 1))) {
        prefix -= 1;
      }
      const network = networkOf(rest, prefix);

      networks.push(network);
      first = network.last + 1n;
    }

    return networks;
  });
}

/** Networks of at least a usual subnet's size (/24, /64) around these addresses, widened until there are few. */
export function enclosingNetworks(ranges: Range[], most: number): Range[] {
  let networks = ranges;

  for (const prefixes of [{ 4: 24, 6: 64 }, { 4: 20, 6: 56 }, { 4: 16, 6: 48 }]) {
    networks = exactNetworks(networks.flatMap((range) => [range, networkOf(range, prefixes[range.family])]));
    if (networks.length <= most) {
      break;
    }
  }

  return networks;
}

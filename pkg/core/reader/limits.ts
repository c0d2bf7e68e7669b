export interface Limit {
  bytes: number;
  label: string;
}

const KIB = 1024;
const MIB = 1024 * KIB;

/** Linux passes no longer variable to a program. */
export const VALUE_LIMIT: Limit = { bytes: 128 * KIB, label: '128 KiB for a value' };
export const CONFIG_LIMIT: Limit = { bytes: 8 * MIB, label: '8 MiB for a configuration' };
export const DUMP_LIMIT: Limit = { bytes: 400 * MIB, label: '400 MiB for a dump' };

export function exceeds(source: string | Uint8Array, limit: Limit): boolean {
  if (typeof source !== 'string' || source.length > limit.bytes) {
    return source.length > limit.bytes;
  }

  // A UTF-16 unit takes at most three bytes of UTF-8, so short text need not be encoded.
  return source.length * 3 > limit.bytes && new TextEncoder().encode(source).length > limit.bytes;
}

export function overLimit(subject: string, limit: Limit): string {
  return `${ subject } is over the limit of ${ limit.label }.`;
}

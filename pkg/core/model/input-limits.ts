import { isLongerThan, VALUE_LIMIT_BYTES, VALUE_LIMIT_TEXT } from './limits';

export interface Limit {
  bytes: number;
  label: string;
}

const MIB = 1024 * 1024;

export const VALUE_LIMIT: Limit = { bytes: VALUE_LIMIT_BYTES, label: `${ VALUE_LIMIT_TEXT } for a value` };
export const CONFIG_LIMIT: Limit = { bytes: 8 * MIB, label: '8 MiB for a configuration' };
export const DUMP_LIMIT: Limit = { bytes: 400 * MIB, label: '400 MiB for a dump' };

export function exceeds(source: string | Uint8Array, limit: Limit): boolean {
  return typeof source === 'string' ? isLongerThan(source, limit.bytes) : source.length > limit.bytes;
}

export function overLimit(subject: string, limit: Limit): string {
  return `${ subject } is over the limit of ${ limit.label }.`;
}

/** Linux passes no longer a variable to a program. */
const VALUE_LIMIT = 128 * 1024;

export const VALUE_LIMIT_TEXT = '128 KiB';

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** A UTF-16 unit takes one to three bytes, so most values are judged without being encoded. */
export function exceedsValueLimit(value: string): boolean {
  return value.length > VALUE_LIMIT || (value.length * 3 > VALUE_LIMIT && byteLength(value) > VALUE_LIMIT);
}

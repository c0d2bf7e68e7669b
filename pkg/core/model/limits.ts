/** Linux passes no longer a variable to a program. */
export const VALUE_LIMIT_BYTES = 128 * 1024;

export const VALUE_LIMIT_TEXT = '128 KiB';

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** A UTF-16 unit takes one to three bytes, so most text is judged without being encoded. */
export function isLongerThan(text: string, bytes: number): boolean {
  return text.length > bytes || (text.length * 3 > bytes && byteLength(text) > bytes);
}

export function exceedsValueLimit(value: string): boolean {
  return isLongerThan(value, VALUE_LIMIT_BYTES);
}

/** Readers for values of unknown shape. Each gives an empty value, never an error, for anything else. */

export type Fields = Record<string, unknown>;

const NO_FIELDS: Fields = Object.freeze({});
const NO_ITEMS: unknown[] = [];

export function isRecord(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function fields(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? value as Fields : NO_FIELDS;
}

export function items(value: unknown): unknown[] {
  return Array.isArray(value) ? value : NO_ITEMS;
}

/** Hand-written YAML leaves numbers and booleans unquoted. */
export function asText(value: unknown): string {
  if (typeof value === 'string') {
    return value;
  }

  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';
}

export function count(value: unknown): number | undefined {
  if (typeof value === 'string') {
    return /^\d+$/.test(value) ? Number(value) : undefined;
  }

  return typeof value === 'number' ? value : undefined;
}

export function at(value: unknown, ...path: string[]): unknown {
  return path.reduce((parent, key) => fields(parent)[key], value);
}

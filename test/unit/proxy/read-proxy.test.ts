import { describe, expect, it } from 'vitest';
import { readProxy } from '~/pkg/core/proxy/url/read-proxy';
import { parseClient } from '~/pkg/core/proxy/client';
import { recordings } from './routing/recordings';

const cases = recordings('proxy-urls');

describe('readProxy agrees with the recordings', () => {
  it.each(['go1.22', 'go1.26', 'curl7.76.1', 'curl7.81.0', 'curl7.88.1', 'curl8.5.0', 'curl8.14.1', 'curl8.23.0'])('%s', (client) => {
    const wrong = cases.flatMap(({ value, clients }) => {
      const { ignored, error, scheme, host, port, user, password } = clients[client];
      const outcome = (ignored && 'ignored') || (error && 'refused') || 'used';
      // Old curl sends an empty user name as "(nil)", or not at all.
      const credentials = /\/\/:?(pass)?@/.test(value) && ['curl7.76.1', 'curl7.81.0'].includes(client) ? {} : { user, password };
      const reading: Record<string, unknown> = readProxy(value, parseClient(client)!);
      const isSame = Object.entries({ outcome, scheme, host, port, ...credentials }).every(([key, seen]) => String(reading[key] ?? '') === String(seen ?? ''));

      return isSame ? [] : [JSON.stringify([value, clients[client], reading])];
    });

    expect(wrong).toEqual([]);
  });
});

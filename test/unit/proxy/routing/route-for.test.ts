import { describe, expect, it } from 'vitest';
import { routeFor } from '~/pkg/core/proxy/routing/route-for';
import { recordings } from './recordings';

const cases = recordings('routing');
const clients = Object.keys(cases[0].via).filter((client) => /^(go|curl)/.test(client));
const PROXY = 'http://proxy.example:3128';

describe('routeFor agrees with the recordings', () => {
  it.each(clients)('%s', (client) => {
    // What curl does with an international name depends on how it was built.
    const comparable = cases.filter(({ url }) => client.startsWith('go') || /^[ -~]*$/.test(url));
    const wrong = comparable.filter(({ env, url, via, used }) => {
      const route = routeFor(env, url, client);

      return route.via !== via[client] || (used?.[client] && route.variable !== used[client]);
    });

    expect(comparable.length).toBeGreaterThan(1900);
    expect(wrong.map(({ env, url, via }) => JSON.stringify([env, url, via[client]]))).toEqual([]);
  });
});

describe('routeFor', () => {
  it('names the entry and the list that decided', () => {
    expect(routeFor({ HTTPS_PROXY: PROXY, no_proxy: 'a.example, 10.0.0.0/8' }, 'https://10.1.1.1', 'go1.26'))
      .toMatchObject({ via: 'direct', entry: '10.0.0.0/8', variable: 'no_proxy' });
  });

  it.each(['wget1.21.3', 'go', 'curl', '', 'golang'])('says that "%s" is no client it knows', (client) => {
    expect(routeFor({}, 'https://a.example', client)).toEqual({ via: 'error', reason: expect.stringMatching(/^Unknown client .* go1\.26 or curl7\.76\.1/) });
  });

  it.each([['curl7.85.0', 'proxy'], ['curl 7.88.1-10+deb12u14', 'direct'], ['curl9', 'direct'], ['go1.27rc1', 'direct']])('takes the version in "%s"', (client, via) => {
    expect(routeFor({ HTTPS_PROXY: PROXY, NO_PROXY: '10.0.0.0/8' }, 'https://10.1.1.1', client).via).toBe(via);
  });

  it('says so when Go will dial the wrong host', () => {
    expect(routeFor({ HTTPS_PROXY: 'http://bob:pa#ss@proxy.example:3128' }, 'https://a.example', 'go1.26').reason).toMatch(/wrong host/);
  });

  it('hides a piece of a password that happens to match', () => {
    expect(JSON.stringify(routeFor({ HTTPS_PROXY: PROXY, NO_PROXY: 'http://bob:a,heron,b@proxy' }, 'https://heron', 'go1.26'))).not.toContain('heron');
  });

  it('names the limit of a value', () => {
    expect(routeFor({ HTTPS_PROXY: PROXY, NO_PROXY: 'a,'.repeat(70_000) }, 'https://a', 'go1.26')).toMatchObject({ via: 'error', reason: expect.stringContaining('128 KiB') });
  });
});

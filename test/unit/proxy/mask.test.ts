import { describe, expect, it } from 'vitest';
import { MASK, maskProxyValue, maskSecrets } from '~/pkg/core/proxy/secrets/mask';

/** In these tables, «marks» enclose what must be hidden. Text without them must stay as it is. */
const plain = (text) => text.replace(/[«»]/g, '');
const masked = (text) => text.replace(/«[^»]*»/g, MASK);

describe('maskProxyValue', () => {
  it.each([
    'http://svc:«Heron7»@proxy:3128',
    'http://svc:«a@b/c#d?e f»@proxy:3128/',
    'CORP\\svc:«Heron7»@proxy:3128',
    '"htp://svc:«Heron7»@proxy:3128"',
    'http://svc%3A«Heron7»@proxy:3128',
    'http://proxy.example:3128@svc:«Heron7»',
    'proxy.example:3128:svc:«Heron7»',
    'bücher.example:3128@svc:«Heron7»',
    'svc:«Heron7»@http://proxy:3128',
    'http://svc:«Heron7»',
    'localhost,http://svc:«a,b»@proxy:3128,.svc',
    'http://proxy:3128',
    'http://[fd00::8]:3128',
    'http://svc@proxy:3128',
    'registry.corp:5000,fd00::/8,.svc',
    '::1,localhost',
    '',
  ])('%s', (text) => {
    expect(maskProxyValue(plain(text))).toBe(masked(text));
  });
});

describe('maskSecrets', () => {
  it.each([
    'proxyconnect tcp: parse "http://svc:«a@b/c»@proxy:3128": invalid port',
    'HTTPS_PROXY=svc:«Heron7»@proxy NO_PROXY=.svc',
    'http://svc:«two words»@proxy:3128',
    // Either side of the @ may be the credentials.
    'https_proxy=http://proxy:«3128»@svc:«Heron7»',
    '> Proxy-Authorization: Basic «c3ZjOkhlcm9uNw==»',
    'sh -s - --server https://r.example --token «abc123» --etcd',
    'CATTLE_TOKEN="«abc123»"',
    'https://r.example/v3/import/«abc123»_c-m-1.yaml',
    'token-ab12c:«abcdefghijklmnop1234»',
    `found «${ 'bcdfghjk2'.repeat(6) }» here`,
    'dial tcp 10.43.0.1:443: i/o timeout at 12:30:01',
    `pulling https://r.corp:5000/agent@sha256:${ 'a'.repeat(64) }`,
    'git@git.corp:team/repo.git',
  ])('%s', (text) => {
    expect(maskSecrets(plain(text))).toBe(masked(text));
  });

  it.each(['login «Blue#Heron7» refused', 'sent «Blue%23Heron7»', 'header «c3ZjOkJsdWUjSGVyb243»', 'svc was refused'])('knows the password of env in: %s', (text) => {
    expect(maskSecrets(plain(text), { HTTPS_PROXY: 'http://svc:Blue%23Heron7@proxy:3128' })).toBe(masked(text));
  });

  it('hides a very short password only as a whole word', () => {
    expect(maskSecrets('ab was not able to log in', { HTTPS_PROXY: 'http://svc:ab@proxy:3128' })).toBe(`${ MASK } was not able to log in`);
  });
});

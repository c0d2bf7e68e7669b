import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyFixes } from '~/pkg/core/check/apply-fixes';
import { effectiveValue } from '~/pkg/core/model/env';
import { literalPassword, userName } from '../../unit/check/arbitraries';
import { realCurl, realGo } from './clients';
import { PORTS, runIsolated } from './namespace';

const ADDRESS = `127.0.0.1:${ PORTS.proxy }`;

const login = fc.record({ user: userName, password: literalPassword });
const typed = fc.oneof(
  login.map(({ user, password }) => ({ user, password, value: `http://${ user }:${ password }@${ ADDRESS }` })),
  login.map(({ user, password }) => ({ user, password, value: `http://${ encodeURIComponent(user) }:${ encodeURIComponent(password) }@${ ADDRESS }/` })),
  // Without a scheme, a password that starts with slashes reads as one.
  login.filter(({ password }) => !password.startsWith('//')).map(({ user, password }) => ({ user, password, value: `${ user }:${ password }@${ ADDRESS }` })),
);
const cases = fc.sample(typed, { seed: Number(process.env.SEED ?? 407), numRuns: 300, unbiased: true });

const CLIENTS = {
  'curl 7.76.1': () => `${ realCurl('7.76.1').file } -q --silent`,
  'curl 8.23.0': () => `${ realCurl('8.23.0').file } -q --silent`,
  'Go 1.26': () => `${ realGo('1.26').file } fetch`,
};

/** The logins that the proxy gets when the values go through sh as Rancher writes them: NAME="VALUE", with no escaping. */
async function loginsAtProxy(command: string, values: string[]) {
  const outcomes = await runIsolated(values.map((value) => ({ file: '/bin/sh', args: ['-c', `HTTPS_PROXY="${ value }" ${ command } https://rancher.example.com`], env: {} })));

  return outcomes.map((outcome) => outcome.login);
}

describe.each(Object.entries(CLIENTS))('through sh and %s', (_name, commandOf) => {
  it('a typed password reaches the proxy unchanged after applyFixes', async () => {
    const fixed = cases.map(({ value }) => effectiveValue(applyFixes({ env: { HTTPS_PROXY: value } }).env, 'HTTPS_PROXY'));

    // Checked first, so that a fault in the fix cannot make the shell run a generated password.
    expect(fixed.filter((value) => /["$`\\]/.test(value))).toEqual([]);
    expect(await loginsAtProxy(commandOf(), fixed)).toEqual(cases.map(({ user, password }) => `${ user }:${ password }`));
  });

  it('without the fix, it does not', async () => {
    expect(await loginsAtProxy(commandOf(), [`http://svc:pa$word@${ ADDRESS }`])).toEqual(['svc:pa']);
  });
});

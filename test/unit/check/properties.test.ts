import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyFix, applyFixes } from '~/pkg/core/check/apply-fixes';
import { checkConfig } from '~/pkg/core/check/check-config';
import { effectiveValue, envEntries, isProxyVariable } from '~/pkg/core/model/env';
import { neededEntries } from '~/pkg/core/cluster/needed-entries';
import { splitCredentials } from '~/pkg/core/proxy/url/credentials';
import { isReadAlike } from '~/pkg/core/proxy/url/read-proxy';
import { routeFor } from '~/pkg/core/proxy/routing/route-for';
import { routeRow, routesTable } from '~/pkg/core/cluster/routes-table';
import { maskProxyValue, maskSecrets } from '~/pkg/core/proxy/secrets/mask';
import { anyInput, literalPassword, proxyValue, urlWith, userName } from './arbitraries';

const settings = { seed: Number(process.env.SEED ?? 3128), numRuns: Number(process.env.RUNS ?? 300) };
const holds = (arbitrary, check) => fc.assert(fc.property(arbitrary, check), settings);

const errors = (input) => checkConfig(input).filter(({ severity }) => severity === 'error').map(({ code, field }) => `${ field } ${ code }`);
const everythingSaid = (input) => JSON.stringify([checkConfig(input), neededEntries(input), routesTable(input)]);

function deepFreeze(value) {
  Object.values(value).filter((each) => each && typeof each === 'object').forEach(deepFreeze);

  return Object.freeze(value);
}

describe('for any input', () => {
  it('nothing throws or alters it, and every fix does something', () => holds(anyInput, (input) => {
    everythingSaid(deepFreeze(input));
    for (const finding of checkConfig(input).slice(0, 4)) {
      finding.fixes.forEach((fix) => expect(applyFix(input, finding, fix), `${ finding.code } ${ fix.id }`).not.toEqual(input));
    }
  }));

  it('values of the wrong type do not throw', () => holds(fc.dictionary(fc.constantFrom('env', 'serverUrl', 'serviceCidr', 'nodeAddresses', 'registries', 'rancherVersion'), fc.jsonValue()), (odd) => {
    for (const input of [odd, { ...odd, env: [{ name: 'HTTPS_PROXY', value: 'proxy:3128' }, odd.env, { name: 'NO_PROXY', value: odd.serverUrl }] }]) {
      expect(everythingSaid(applyFixes(input))).toBeTypeOf('string');
    }
  }));

  it('applyFixes twice equals once, and leaves no safe fix', () => holds(anyInput, (input) => {
    const once = applyFixes(input);

    expect(applyFixes(once)).toEqual(once);
    expect(checkConfig(once).filter(({ fixes }) => fixes.some(({ safe }) => safe))).toEqual([]);
  }));

  it('applyFixes adds no error', () => holds(anyInput, (input) => {
    expect(errors(input)).toEqual(expect.arrayContaining(errors(applyFixes(input))));
  }));

  it('applyFixes keeps the form of env, and other variables in their order', () => holds(anyInput, (input) => {
    const foreign = ({ env }) => envEntries(env).filter(({ name }) => !isProxyVariable(name));
    const fixed = applyFixes(input);

    expect(Array.isArray(fixed.env)).toBe(Array.isArray(input.env));
    expect(foreign(fixed)).toEqual(foreign(input));
  }));

  it('a span lies inside its value', () => holds(anyInput, (input) => {
    for (const { span, variable } of checkConfig(input).filter((finding) => finding.span)) {
      const values = variable === undefined ? [input.serverUrl] : envEntries(input.env).filter(({ name }) => name === variable).map(({ value }) => value);
      const lengths = values.map((value) => value.length);

      expect([0, span.start, span.end, Math.max(...lengths)]).toSatisfy((bounds) => bounds.every((bound, index) => index === 0 || bound >= bounds[index - 1]));
    }
  }));

  it('a proxy value that clients do not read alike is flagged', () => holds(proxyValue.filter((value) => value !== '' && !isReadAlike(value)), (value) => {
    expect(checkConfig({ env: { HTTPS_PROXY: value } }).filter(({ field, severity }) => field === 'HTTPS_PROXY' && severity !== 'hint')).not.toEqual([]);
  }));
});

describe('for any password', () => {
  it('applyFixes keeps it, in a URL that all clients and the shell leave alone', () => holds(fc.tuple(userName, literalPassword), ([user, password]) => {
    const fixed = effectiveValue(applyFixes({ env: { HTTPS_PROXY: `http://${ user }:${ password }@proxy.example.com:3128` } }).env, 'HTTPS_PROXY');
    const url = new URL(fixed);

    expect([decodeURIComponent(url.username), decodeURIComponent(url.password), url.host]).toEqual([user, password, 'proxy.example.com:3128']);
    expect(fixed).not.toMatch(/["$`\\! ]/);
  }));

  // The marks stand for the password's own letters, on both sides of whatever confuses a parser.
  const MARKS = /qzx|wvk/i;
  const leaky = fc.tuple(fc.constantFrom('', '', '7', '3128'), literalPassword, fc.constantFrom('', '\n')).chain(([digits, middle, end]) => urlWith(`${ digits }Qzx${ middle }${ end }Wvk`));

  it.each(['HTTPS_PROXY', 'http_proxy', 'CONTAINERD_HTTPS_PROXY', 'ALL_PROXY'])('nothing that we say about %s holds it', (name) => holds(leaky, (value) => {
    const input = { env: { [name]: value, NO_PROXY: '.svc' }, serverUrl: 'https://rancher.example.com' };

    expect(everythingSaid(input) + JSON.stringify(routeFor({}, value, 'curl8.5.0'))).not.toMatch(MARKS);
  }));

  it('nor when the URL is pasted into the list, the server URL or an address', () => holds(leaky, (value) => {
    const input = { env: { HTTPS_PROXY: 'http://proxy:3128', NO_PROXY: `localhost,${ value },.svc` }, serverUrl: value, registries: [value] };

    expect(everythingSaid(input) + JSON.stringify(routeRow(input, value))).not.toMatch(MARKS);
  }));

  it('masking hides it', () => holds(leaky, (value) => {
    expect(maskProxyValue(value) + splitCredentials(value).address + maskSecrets(`failed: ${ value }`, { HTTPS_PROXY: value })).not.toMatch(MARKS);
  }));
});

import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkConfig } from '~/pkg/core/check/check-config';
import { EXPORT_FORMATS, exportConfig } from '~/pkg/core/formats/write/export-config';
import { readConfig } from '~/pkg/core/formats/read/read-config';
import { awkwardEnv, envOf } from './values';

const PROXY = 'http://bob:hunter2@proxy.example.com:3128';
const withPassword = (context, format) => exportConfig(context, format, { includePassword: true }).text;

describe.each(EXPORT_FORMATS)('%s', (format) => {
  it('reads back to the same values', () => {
    fc.assert(fc.property(awkwardEnv, (env) => {
      // Curly quotes are straightened a line at a time, so those in a value of several lines are taken for its delimiters.
      fc.pre(!env.some(({ value }) => value.includes('\n') && /[“”]/.test(value)));
      expect(readConfig(withPassword({ input: { env } }, format)).map((config) => config.input.env.map(({ name, value }) => ({ name, value })))).toEqual([env]);
    }), { seed: 1, numRuns: 500 });
  });

  it('leaves the password out, and says so in the file and when it is read back', () => {
    const { text } = exportConfig({ input: { env: envOf(PROXY, PROXY, '.svc,a') } }, format);
    const [config] = readConfig(text);

    expect(text).toContain('# The password is left out');
    expect(config.input.env[0].value).toBe(`http://bob:${ format === 'terraform' ? '${urlencode(var.proxy_password)}' : 'REPLACE_WITH_PASSWORD' }@proxy.example.com:3128`);
    expect(checkConfig(config.input).some(({ code }) => code === 'proxy-credentials-placeholder')).toBe(format !== 'terraform');
  });

  it('never writes the Rancher server\'s values as Agent Environment Vars', () => {
    const env = envOf(PROXY, PROXY, '.svc,a');
    const text = withPassword({ kind: 'local', name: 'local', input: { env } }, format);

    expect(text).not.toMatch(/agent_?env/i);
    expect(readConfig(text).map(({ input }) => input)).toEqual([{ env, consumer: format === 'env-file' ? undefined : 'server' }]);
  });

  it('holds no planted secret by default', () => {
    const noise = fc.string({ unit: fc.constantFrom(...'a1 @:/#?%$"\'\\,'), maxLength: 3 });
    const url = fc.tuple(fc.constantFrom('http://', 'https://', '', ' "http://', 'http:/', 'socks5://'), fc.constantFrom('bob', 'corp\\bob', 'b@corp'), noise, noise)
      .map(([scheme, user, before, after]) => `${ scheme }${ user }:${ before }PLANTED${ after }@proxy:3128`);
    const name = fc.constantFrom('HTTP_PROXY', 'https_proxy', 'ALL_PROXY', 'CONTAINERD_HTTP_PROXY', 'NO_PROXY');

    fc.assert(fc.property(name, url, fc.boolean(), (variable, value, twice) => {
      const env = [{ name: variable, value: twice ? `${ value },${ value }` : value }, { name: 'API_TOKEN', value: 'PLANTED' }];

      expect(exportConfig({ input: { env }, serverEnv: env }, format).text).not.toContain('PLANTED');
    }), { seed: 1, numRuns: 500 });
  });

  it('keeps a reference to a Secret, or says that it is left out', () => {
    const reference = { name: 'HTTPS_PROXY', value: '', valueFrom: { secretKeyRef: { name: 'proxy', key: 'url' } } };
    const text = withPassword({ kind: 'registered', input: { env: [{ name: 'NO_PROXY', value: 'a' }, reference] } }, format);

    if (['cluster-yaml', 'helm-values'].includes(format)) {
      expect(readConfig(text)[0].input.env[1]).toEqual(reference);
    } else {
      expect(text).toContain('# HTTPS_PROXY is left out');
    }
  });
});

it.each(['cluster-yaml', 'terraform'])('%s carries the name, version and ranges', (format) => {
  const input = { env: envOf(PROXY, PROXY, 'a'), kubernetesVersion: 'v1.33.1+k3s1', clusterCidr: '10.1.0.0/16,fd00::/56', serviceCidr: '10.2.0.0/16', clusterDomain: 'k8s.corp' };
  const [config] = readConfig(withPassword({ name: '1-shop', input }, format));

  expect([config.name, config.input]).toEqual(['1-shop', input]);
});

it('a real sh reads the env file to the same values', () => {
  fc.assert(fc.property(awkwardEnv, (env) => {
    const script = `${ withPassword({ input: { env } }, 'env-file') }printf '%s\\0' "$HTTP_PROXY" "$HTTPS_PROXY" "$NO_PROXY"`;

    expect(execFileSync('sh', ['-c', script], { encoding: 'utf8' })).toBe(env.map(({ value }) => `${ value }\0`).join(''));
  }), { seed: 1, numRuns: 100 });
});

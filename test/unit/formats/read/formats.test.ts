import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { looksLikeConfig } from '~/pkg/core/formats/read/looks-like-config';
import { readConfig } from '~/pkg/core/formats/read/read-config';
import { asMap, LIST, notesOf, PLAIN, PROXY, valuesOf } from './examples';

const sample = (file) => fs.readFileSync(new URL(`../../../fixtures/configs/${ file }`, import.meta.url), 'utf8');
const utf16 = (text) => Buffer.from(text, 'utf16le');

const SAMPLES = {
  'plain.env': 'shell',
  'profile.sh': 'shell',
  'http-proxy.conf': 'systemd',
  'profile.ps1': 'powershell',
  'proxy.cmd': 'cmd',
  'register-linux.txt': 'registration-command',
  'register-windows.txt': 'registration-command',
  'cluster.yaml': 'cluster',
  'cluster.json': 'cluster',
  'values.yaml': 'helm-values',
  'cluster.tf': 'terraform',
};

const SAVED_AS = {
  'UTF-8': (text) => Buffer.from(text),
  'text with a BOM': (text) => `\uFEFF${ text }`,
  'UTF-8 with a BOM and CRLF': (text) => Buffer.from(`\uFEFF${ text.replaceAll('\n', '\r\n') }`),
  'UTF-16LE': (text) => utf16(`\uFEFF${ text }`),
  'UTF-16BE': (text) => utf16(`\uFEFF${ text }`).swap16(),
  'UTF-16 without a BOM': utf16,
  'curly quotes': (text) => text.replace(/"([^"\n]*)"(?=[\s,:;)])/g, '“$1”'),
  'blank lines around it': (text) => `\n \n${ text }\n\n`,
  'no final line break': (text) => text.trimEnd(),
  'a Markdown code block': (text) => `\`\`\`text\n${ text }\`\`\`\n`,
};

describe.each(Object.entries(SAMPLES))('%s', (file, format) => {
  it.each(Object.entries(SAVED_AS))('gives the plain values as %s', (_, save) => {
    const configs = readConfig(save(sample(file)));

    expect(configs.map((config) => [config.format, asMap(config.input.env)])).toEqual([[format, PLAIN]]);
  });

  it('looks like a configuration when pasted', () => {
    expect(looksLikeConfig(sample(file))).toBe(true);
  });
});

it.each([PROXY, LIST, 'proxy:3128', 'http://no_proxy:3128', 'http://bob:a=b@proxy:3128', 'a.example.com\nb.example.com', ''])('%j is one value, not a configuration', (text) => {
  expect(looksLikeConfig(text)).toBe(false);
});

describe('registration commands', () => {
  it('give the server URL, and the system for Windows', () => {
    expect(readConfig(sample('register-linux.txt'))[0].input).toEqual({ env: expect.any(Array), serverUrl: 'https://rancher.example.com' });
    expect(readConfig(sample('register-windows.txt'))[0].input).toMatchObject({ serverUrl: 'https://rancher.example.com', os: 'windows' });
  });

  it('give the CA checksum', () => {
    expect(readConfig(`${ sample('register-linux.txt').trim() } --ca-checksum ${ 'c0'.repeat(32) }`)[0].caChecksum).toBe('c0'.repeat(32));
  });

  it.each(['pa$word', '$(id)', 'a`id`b', 'a\\\\b', 'a"b', 'a b#c\'d', '${HOME}'])('give the password %s as the cluster holds it', (password) => {
    const value = `http://bob:${ password }@proxy:3128`;

    for (const file of ['register-linux.txt', 'register-windows.txt']) {
      expect(valuesOf(sample(file).replaceAll(PROXY, () => value)).HTTPS_PROXY).toBe(value);
    }
  });

  it('are read when wrapped over several lines', () => {
    const [config] = readConfig(sample('register-linux.txt').replace(/ (?=NO_PROXY|curl|\||--server)/g, ' \\\n  '));

    expect([asMap(config.input.env), config.input.serverUrl]).toEqual([PLAIN, 'https://rancher.example.com']);
  });

  it('say so when they have no variables', () => {
    expect(notesOf(' curl -fL https://r.example.com/system-agent-install.sh | sudo  sh -s - --server https://r.example.com')).toContain('No proxy variables');
  });
});

describe('JSON and YAML', () => {
  const list = Object.entries(PLAIN).map(([name, value]) => ({ name, value }));
  const yamlList = list.map(({ name, value }) => `- name: ${ name }\n  value: ${ value }\n`).join('');
  const cluster = (name) => ({ apiVersion: 'provisioning.cattle.io/v1', kind: 'Cluster', metadata: { name }, spec: { agentEnvVars: list } });

  it.each([
    ['a bare list', yamlList],
    ['a bare list in JSON', JSON.stringify(list)],
    ['an indented excerpt', `agentEnvVars:\n${ yamlList }`.replace(/^/gm, '    ')],
    ['a spec', JSON.stringify({ spec: { agentEnvVars: list } })],
    ['a map', `HTTP_PROXY: ${ PROXY }\nHTTPS_PROXY: ${ PROXY }\nNO_PROXY: ${ LIST }`],
    ['a ProxyInput', JSON.stringify({ env: PLAIN })],
    ['extraEnv', `extraEnv:\n${ yamlList }`, 'server'],
    ['the output of helm get values', `USER-SUPPLIED VALUES:\nnoProxy: ${ LIST }\nproxy: ${ PROXY }`, 'server'],
  ])('reads %s as the plain form and nothing more', (_, text, consumer = undefined) => {
    expect(readConfig(text).map((config) => config.input)).toEqual([{ env: list, consumer }]);
  });

  it.each([
    ['a List', JSON.stringify({ kind: 'List', items: [cluster('a'), { kind: 'Secret' }, cluster('b')] })],
    ['a Steve collection', JSON.stringify({ type: 'collection', data: [cluster('a'), cluster('b')] })],
    ['an array', JSON.stringify([cluster('a'), cluster('b')])],
    ['appended JSON', `${ JSON.stringify(cluster('a')) }\n${ JSON.stringify(cluster('b')) }`],
    ['several documents', `---\n${ JSON.stringify(cluster('a')) }\n---\n---\nkind: Namespace\n---\n${ JSON.stringify(cluster('b')) }`],
  ])('finds each cluster in %s', (_, text) => {
    expect(readConfig(text).map(({ name, input }) => [name, input.env])).toEqual([['a', list], ['b', list]]);
  });

  it.each(['cluster.yaml', 'cluster.json', 'cluster.tf'])('takes the version and ranges from %s', (file) => {
    expect(readConfig(sample(file))[0]).toMatchObject({ name: 'shop', input: { kubernetesVersion: 'v1.33.1+rke2r1', serviceCidr: '10.96.0.0/12' } });
  });

  it('keeps the facts of a ProxyInput', () => {
    const input = { env: list, serverUrl: '', nodeAddresses: ['192.0.2.1'], os: 'windows' };

    expect(readConfig(JSON.stringify(input))[0].input).toEqual(input);
  });

  it('applies noProxy as the chart does', () => {
    expect(valuesOf(`proxy: ${ PROXY }`).NO_PROXY).toBe('127.0.0.0/8,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,.svc,.cluster.local');
    expect(valuesOf(`noProxy: ${ LIST }`)).toEqual({});
    expect(notesOf(`noProxy: ${ LIST }`)).toContain('ignores noProxy');
  });

  it('leaves curly quotes that are inside a value', () => {
    expect(valuesOf('HTTP_PROXY: "“http://proxy:3128”"')).toEqual({ HTTP_PROXY: '“http://proxy:3128”' });
  });
});

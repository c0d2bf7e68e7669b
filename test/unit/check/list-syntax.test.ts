import { expect, it } from 'vitest';
import { applyFixes } from '~/pkg/core/check/apply-fixes';
import { checkConfig } from '~/pkg/core/check/check-config';
import { effectiveValue } from '~/pkg/core/model/env';
import { exampleInput } from '~/scripts/rule-reference/example-input';
import { coversGroup, flagsOn, leavesAlone, LIST, type FaultRow } from './rule-table';

const list = (value: string) => ({ env: { NO_PROXY: value } });
const plus = (entries: string) => `${ LIST },${ entries }`;
const entry = (text: string) => list(plus(`«${ text }»`));
const becomes = (text: string) => ({ safe: plus(text) });
/** Each reading, and then removal. */
const mayBecome = (...readings: string[]) => ({ options: [...readings.map(plus), LIST] });
const hosts = (prefix: string, count: number) => Array.from({ length: count }, (_, index) => `${ prefix }${ index }`).join(',');

const FAULTS: FaultRow[] = [
  ['no-proxy-quoting', 'error', list(`«"»${ LIST }"`), { safe: LIST }],
  ['no-proxy-quoting', 'error', list('«["»a", "b"]'), { safe: 'a,b' }],
  ['no-proxy-quoting', 'error', list('«{»a,b}'), { safe: 'a,b' }],
  ['no-proxy-quoting', 'error', list('«-Dhttp.nonProxyHosts=»a'), { safe: 'a' }],
  ['no-proxy-escaped-commas', 'error', list('a«\\,»b\\\\,c'), { safe: 'a,b,c' }],
  ['no-proxy-separator', 'error', list('a«;»b|c d\ne，f'), { safe: 'a,b,c,d,e,f' }],
  ['no-proxy-whitespace', 'error', list('a,« »b ,c\n'), { safe: 'a,b,c' }],
  ['no-proxy-whitespace', 'warning', { ...list('a,« »b'), imported: true }, { safe: 'a,b' }],
  ['no-proxy-empty-entry', 'hint', list('a«,,»b,'), { safe: 'a,b' }],
  ['no-proxy-credentials', 'error', entry('http://svc:pw@p.example:3128'), mayBecome()],
  ['no-proxy-credentials', 'error', entry('http://svc:a,b@p.example:3128')],
  ['no-proxy-browser-token', 'warning', entry('<local>'), mayBecome()],
  ['no-proxy-placeholder', 'error', entry('${NO_PROXY}'), mayBecome()],
  ['no-proxy-placeholder', 'error', entry('`hostname -i`'), mayBecome()],
  ['no-proxy-placeholder', 'error', entry('<node-ip>'), mayBecome()],
  ['no-proxy-stray-characters', 'error', entry('corp\u200b.example'), becomes('corp.example')],
  ['no-proxy-stray-characters', 'error', entry('172.16.0.0 / 12'), becomes('172.16.0.0/12')],
  ['no-proxy-range-notation', 'error', entry('172.16.0.0/255.240.0.0'), becomes('172.16.0.0/12')],
  ['no-proxy-range-notation', 'error', entry('192.168.1.1-6'), becomes('192.168.1.1,192.168.1.2/31,192.168.1.4/31,192.168.1.6')],
  ['no-proxy-range-notation', 'error', entry('169.254/16'), becomes('169.254.0.0/16')],
  ['no-proxy-url', 'error', entry('https://*.corp.example./v2'), becomes('.corp.example')],
  ['no-proxy-url', 'error', entry('http://192.168.0.0/16'), becomes('192.168.0.0/16')],
  ['no-proxy-url', 'error', entry('a.example/b.example'), mayBecome('a.example')],
  ['no-proxy-address-wildcard', 'error', entry('192.168.*.*'), becomes('192.168.0.0/16')],
  ['no-proxy-address-wildcard', 'error', entry('192.168.1.'), becomes('192.168.1.0/24')],
  ['no-proxy-star-domain', 'warning', entry('*.corp.example'), becomes('.corp.example')],
  ['no-proxy-pattern', 'error', entry('*corp.example'), mayBecome('corp.example', '.corp.example')],
  ['no-proxy-pattern', 'error', entry('^.*\\.corp\\.example$'), mayBecome('.corp.example')],
  ['no-proxy-pattern', 'error', entry('corp.*'), mayBecome()],
  ['no-proxy-ipv6-brackets', 'warning', entry('[fd00::]/8'), becomes('fd00::/8')],
  ['no-proxy-address-invalid', 'error', entry('192.168.0.0/33'), mayBecome()],
  ['no-proxy-address-invalid', 'error', entry('fd00:::1'), mayBecome()],
  ['no-proxy-address-invalid', 'error', entry('192.168.1.5/'), mayBecome('192.168.1.5')],
  ['no-proxy-address-invalid', 'error', entry('192.168.001.005'), becomes('192.168.1.5')],
  ['no-proxy-address-invalid', 'error', entry('192.168.010.5'), mayBecome('192.168.10.5', '192.168.8.5')],
  ['no-proxy-port', 'warning', entry('corp.example:5000'), mayBecome('corp.example')],
  ['no-proxy-port', 'warning', entry('[fd00::1]:443'), mayBecome('fd00::1')],
  ['no-proxy-trailing-dot', 'warning', entry('.corp.example.'), becomes('.corp.example')],
  ['no-proxy-international', 'warning', entry('.bücher.example'), mayBecome('.xn--bcher-kva.example')],
  ['no-proxy-malformed', 'error', entry('localhost127.0.0.1'), mayBecome()],
  ['no-proxy-malformed', 'error', entry('-corp.example'), mayBecome('corp.example')],
  ['no-proxy-malformed', 'error', entry('my–corp.example'), mayBecome('my-corp.example')],
  ['no-proxy-range-spelling', 'hint', entry('192.168.1.5/24'), { options: [plus('192.168.1.0/24'), plus('192.168.1.5')] }],
  ['no-proxy-range-spelling', 'hint', entry('fd00:0:0:0:0:0:0:1'), { options: [plus('fd00::1')] }],
  ['no-proxy-prefix-missing', 'warning', entry('172.16.0.0'), mayBecome('172.16.0.0/12')],
  ['no-proxy-everything', 'warning', list('«*»')],
  ['no-proxy-everything', 'warning', entry('*'), { options: [LIST, '*'] }],
  ['no-proxy-everything', 'warning', entry('0.0.0.0/0'), mayBecome()],
  ['no-proxy-duplicate', 'hint', entry('.SVC'), { safe: LIST }],
  ['no-proxy-too-long', 'warning', list(plus(hosts('192.168.7.', 256))), { options: [plus('192.168.7.0/24')] }],
  ['no-proxy-too-long', 'warning', list(plus(hosts('node-', 300)))],
];

flagsOn('NO_PROXY', FAULTS);
coversGroup('List syntax', FAULTS);

leavesAlone([
  'corp.example',
  '.CORP.EXAMPLE',
  '_srv.corp',
  '163.com',
  '.10.0.0.1.sslip.io',
  'xn--bcher-kva.example',
  'ip-10-0-0-1',
  'deadbeef',
  '0.0.0.0',
  '192.168.1.0',
  '192.168.1.5/32',
  '::1',
  'FD00::/8',
  '::ffff:10.0.0.1',
  '10.42.0.0',
  '192.168.0.0,192.168.0.1',
  '*.corp.example,.corp.example',
  'corp.example,corp.example:443',
  'corp.example.,corp.example',
  '::1,[::1]',
].map((entries) => list(plus(entries))));

it('does not report one slip again as gaps in coverage', () => {
  expect(checkConfig(exampleInput(list(LIST.replaceAll(',', ';')))).map(({ code }) => code)).toEqual(['no-proxy-separator']);
});

it('sums up a long run of one problem, and still fixes all of it', () => {
  const input = exampleInput(list(plus(hosts('*.zone', 50))));

  expect(checkConfig(input).slice(9)).toMatchObject([
    { code: 'no-proxy-star-domain', fixes: [{ id: 'change-1' }] },
    { code: 'no-proxy-star-domain', message: expect.stringMatching(/^40 /), fixes: [{ id: 'mend-rest' }] },
  ]);
  expect(effectiveValue(applyFixes(input).env, 'NO_PROXY')).toBe(plus(hosts('.zone', 50)));
});

it('leaves a list as it is when mending would take it over the size limit', () => {
  const input = exampleInput(list(plus(`${ hosts(`${ 'a'.repeat(55) }.n`, 2000) },${ Array.from({ length: 200 }, (_, index) => `1.${ index }.0.1-254`) }`)));

  expect(checkConfig(input).map(({ code }) => code)).toContain('no-proxy-range-notation');
  expect(applyFixes(input)).toBe(input);
});

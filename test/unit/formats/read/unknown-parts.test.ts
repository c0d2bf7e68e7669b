import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyFix, applyFixes } from '~/pkg/core/check/apply-fixes';
import { checkConfig } from '~/pkg/core/check/check-config';
import { readConfig } from '~/pkg/core/formats/read/read-config';
import { readPaste } from '~/pkg/core/formats/read/read-paste';
import { piecesOf } from '~/pkg/core/formats/write/exported-env';
import { alarmsOf, asMap, envLines, LIST, marked, markedValues, PLAIN, PROXY } from './examples';

const cluster = (name, value, metadata = '') => `apiVersion: provisioning.cattle.io/v1\nkind: Cluster\n${ metadata }spec:\n  agentEnvVars:\n  - name: ${ name }\n    value: ${ value }\n`;

describe('a part that the text does not give is unknown, as typed, with a note', () => {
  it.each([
    ['export HTTP_PROXY=$CORP_PROXY', '«${CORP_PROXY}»'],
    ['export HTTP_PROXY=$HTTP_PROXY', '«${HTTP_PROXY}»'],
    ['export HTTP_PROXY=http://bob:$PASSWORD@a:1', 'http://bob:«${PASSWORD}»@a:1'],
    ['export HTTP_PROXY=http://bob:x${y}@a:1', 'http://bob:x«${y}»@a:1'],
    ['host=$1\nexport HTTP_PROXY=http://$host:3128', 'http://«${host}»:3128'],
    ['IP=$(hostname -i)\n\nexport NO_PROXY=a,$IP', 'a,«${IP}»'],
    ['NO_PROXY=a,`hostname`', 'a,«`hostname`»'],
    ['A=x\nexport NO_PROXY=${A%,}', '«${A%,}»'],
    ['export NO_PROXY=a\nread NO_PROXY', '«${NO_PROXY}»'],
    ['export HTTP_PROXY=${OTHER:-}', '«${OTHER:-}»'],
    ['\n$env:HTTP_PROXY = "http://$(Get-Proxy):1"', 'http://«$(Get-Proxy)»:1'],
    ['$env:HTTPS_PROXY = $env:CORP_PROXY', '«$env:CORP_PROXY»'],
    ['set HTTPS_PROXY=%CORP_PROXY%', '«%CORP_PROXY%»'],
    [cluster('NO_PROXY', '{{ .Values.list }},.svc'), '«{{ .Values.list }}»,.svc'],
    [cluster('HTTP_PROXY', '"http://{{ host | default("a") }}:3128"'), 'http://«{{ host | default("a") }}»:3128'],
    [cluster('HTTP_PROXY', 'http://svc:${PASSWORD}@a:1'), 'http://svc:«${PASSWORD}»@a:1'],
    ['NO_PROXY={% for host in hosts %}{{ host }},{% endfor %}.svc', '«{% for host in hosts %}{{ host }},{% endfor %}».svc'],
    ['[Service]\nEnvironment={% if a %}"HTTP_PROXY={{ a }}"{% else %}"HTTP_PROXY=b"{% endif %}', '«{{ a }}»'],
    ['jobs:\n  a:\n    env:\n      HTTP_PROXY: ${{ secrets.PROXY }}', '«${{ secrets.PROXY }}»'],
    ['a: "{{ b +\n  c }}"\nno_proxy: "{{ d }},e"', '«{{ d }}»,e'],
    ['kind: Pod\nenv:\n  - name: NO_PROXY\n    value: {{ .a }},b\n{{ .key | indent 4 }}: 1\n  c: 2', '«{{ .a }}»,b'],
    ['[Service]\nEnvironment="HTTP_PROXY=http://${host}:1"', 'http://«${host}»:1'],
    ['https_proxy: !vault |\n  6231', '«${vault}»'],
  ])('%j', (text, value) => {
    const [config] = readConfig(text);

    expect(config.input.env.map(marked)).toEqual([value]);
    expect(config.notes.join()).toMatch(/unknown/);
  });
});

it.each([
  ['Rancher has stored the cluster', cluster('HTTPS_PROXY', '${PROXY}', 'metadata:\n  uid: a1\n')],
  ['it names the variable beside it', `${ cluster('HTTP_PROXY', PROXY) }  - name: HTTPS_PROXY\n    value: \${HTTP_PROXY}\n`],
])('a reference that nothing will fill in is an error when %s', (_, text) => {
  expect(alarmsOf(readConfig(text)[0])).toContain('proxy-placeholder');
});

describe('the rules', () => {
  const alarms = (changes) => alarmsOf(readConfig(envLines({ ...PLAIN, ...changes }, 'export '))[0]);

  it.each([
    { HTTPS_PROXY: '$URL' },
    { HTTPS_PROXY: '${SCHEME}://${HOST}:${PORT}/' },
    { HTTPS_PROXY: 'http://$HOST_AND_PORT' },
    { HTTPS_PROXY: '${BASE}:3128' },
    { HTTPS_PROXY: '"http://$(cat login)@proxy:3128"' },
    { NO_PROXY: '"localhost,$(ip a | awk \'{ print $2, $3 }\')"' },
    { NO_PROXY: '$NO_PROXY,.corp.example' },
    { NO_PROXY: '10.$SITE.0.0/16,$A,$B' },
    { https_proxy: '$OTHER' },
  ])('do not fire on an unknown part of %j', (changes) => {
    expect(alarms(changes)).toEqual([]);
  });

  it.each([
    [{ HTTPS_PROXY: 'htp://$HOST:3128' }, 'proxy-scheme-invalid'],
    [{ HTTPS_PROXY: 'http://$HOST:99999' }, 'proxy-port-invalid'],
    [{ HTTPS_PROXY: 'http://svc:$PASSWORD@proxy' }, 'proxy-port-missing'],
    [{ NO_PROXY: '$NODES,10.*' }, 'no-proxy-address-wildcard'],
    [{ NO_PROXY: '"$NODES, .svc"' }, 'no-proxy-whitespace'],
    [{ HTTPS_PROXY: '$URL', NO_PROXY: 'localhost,.svc,10.42.0.0/16' }, 'no-proxy-service-range'],
  ])('check the rest of %j', (changes, code) => {
    expect(alarms(changes)).toEqual([code]);
  });

  it('check each branch\'s value on its own', () => {
    const configs = readConfig(`export NO_PROXY=${ LIST }\nif x; then\n export HTTP_PROXY=htp://a:1\nelse\n export HTTP_PROXY=http://b:1\nfi\nexport HTTPS_PROXY=$HTTP_PROXY`);

    expect(markedValues(configs[0]).HTTP_PROXY).toBe('«${HTTP_PROXY}»');
    expect(configs.map(alarmsOf)).toEqual([[], ['proxy-scheme-invalid'], []]);
  });
});

describe('no fix changes, drops or invents an unknown part', () => {
  const piece = (...known) => fc.constantFrom('${A}', '$(b c, d)', ...known);
  const url = fc.tuple(piece('http://', 'htp://', '', ' '), piece('', 'u:p#@', 'u:${P}@'), piece('proxy', 'pro xy'), piece(':3128', '', ':3128.'), piece('', '/', ' '));
  const list = fc.array(fc.tuple(piece('10.*', '*.corp', 'https://a.example/', '.svc', '.svc', '', '.${D}.'), fc.constantFrom(',', ', ', ';', '')), { maxLength: 6 });
  const script = fc.tuple(fc.constantFrom('HTTP_PROXY', 'https_proxy'), url, list).map(([name, parts, entries]) => `export ${ name }="${ parts.join('') }"\nexport NO_PROXY="${ entries.flat().join('') }"`);
  const unknownOf = (entry) => piecesOf(entry).filter(({ isKnown }) => !isKnown).map(({ text }) => text);

  it('whichever is made', () => fc.assert(fc.property(script, (text) => {
    const { input } = readConfig(text)[0];
    const results = [applyFixes(input), ...checkConfig(input).flatMap((finding) => finding.fixes.map((fix) => applyFix(input, finding, fix)))];

    for (const entry of results.flatMap(({ env }) => env)) {
      expect(unknownOf(entry)).toEqual(unknownOf(input.env[entry.name === 'NO_PROXY' ? 1 : 0]));
      expect(entry.value).not.toContain('xxx');
    }
  }), { seed: 1, numRuns: 100 }));
});

describe('a paste into the form', () => {
  it('leaves out a variable with an unknown part, and says so', () => {
    const { env, notes } = readPaste(`HTTPS_PROXY=http://svc:\${PASSWORD}@proxy:3128\nNO_PROXY=${ LIST }`);

    expect(env).toEqual([{ name: 'NO_PROXY', value: LIST }]);
    expect(notes).toEqual([expect.stringContaining('HTTPS_PROXY')]);
    expect(() => readPaste('export HTTP_PROXY=$URL')).toThrow(/HTTP_PROXY/);
  });

  it('adds to the list that is there', () => {
    expect(readPaste('export NO_PROXY=$NO_PROXY,.corp')).toMatchObject({ env: [{ name: 'NO_PROXY', value: ',.corp' }], extended: ['NO_PROXY'] });
  });

  it('takes files that agree as one, and refuses those that differ', () => {
    const write = (file, env) => `cat > /etc/default/${ file } <<END\n${ envLines(env) }END\n`;

    expect(asMap(readPaste(write('rke2-server') + write('rke2-agent')).env)).toEqual(PLAIN);
    expect(() => readPaste(write('rke2-server') + write('rke2-agent', { NO_PROXY: 'a' }))).toThrow(/2 different/);
  });

  it('gives the evident list, which the safe fixes then correct', () => {
    const { env } = readPaste(`export https_proxy=${ PROXY }\nexport no_proxy=localhost, *.corp.example; 10.0.0.0/8`);

    expect(asMap(env).no_proxy).toBe('localhost, *.corp.example; 10.0.0.0/8');
    expect(asMap(applyFixes({ env }).env).NO_PROXY).toMatch(/^localhost,\.corp\.example,10\.0\.0\.0\/8/);
  });

  it.each([
    ['Hi, don\'t forget these:\n', ''],
    ['Please don\'t change them.\n\n', '\nThat\'s all, thanks'],
    ['Use the "new proxy (see the wiki), and the nodes\' own list:\n', ''],
    ['Don’t use the old one; it\'s gone. Settings:\n```sh\n', '```\nAsk if it doesn\'t work'],
    ['Note: we don\'t allow direct access\n', 'Regards, Sam'],
  ])('passes over the prose in %j', (before, after) => {
    for (const prefix of ['', 'export ']) {
      expect(asMap(readPaste(before + envLines(PLAIN, prefix) + after).env)).toEqual(PLAIN);
    }
  });
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseDocuments } from '~/pkg/core/formats/read/documents';
import { refusalOf, valuesOf } from './examples';

const INSTALL = 'curl -fL https://r.example.com/system-agent-install.sh |';
const resource = (body) => `resource "rancher2_cluster_v2" "a" {\n${ body }\n}`;

describe('names the cause and the line', () => {
  it.each([
    ['A=1\nexport HTTP_PROXY=$CORP_PROXY', 2, 'refers to CORP_PROXY'],
    ['export HTTP_PROXY=$HTTP_PROXY', 1, 'refers to HTTP_PROXY'],
    ['export HTTP_PROXY=http://a:1 HTTPS_PROXY=$HTTP_PROXY', 1, 'no earlier statement'],
    ['export HTTP_PROXY=http://bob:$PASSWORD@a:1', 1, 'credentials in HTTP_PROXY refer to a variable'],
    ['export HTTP_PROXY=http://bob:x${y}@a:1', 1, 'credentials in HTTP_PROXY refer to a variable'],
    ['IP=$(hostname -i)\n\nexport NO_PROXY=a,$IP', 1, 'nothing here is run.*NO_PROXY, on line 3, depends on it'],
    ['NO_PROXY=a,`hostname`', 1, 'nothing here is run'],
    ['A=x\nexport NO_PROXY=${A%,}', 2, 'nothing here is run'],
    ['export NO_PROXY=a\nread NO_PROXY', 2, 'nothing here is run'],
    ['\nexport HTTP_PROXY="http://a:1\nexport NO_PROXY=a', 2, 'never closes'],
    ['HTTP_PROXY="http://a:1\nNO_PROXY=a"', 1, 'not closed on its line'],
    ['export NO_PROXY=a, b.example.com', 1, 'space outside quotes'],
    ['export NO_PROXY=a localhost', 1, 'space outside quotes'],
    ['export HTTP_PROXY = http://a:1', 1, 'space outside quotes'],
    ['NO_PROXY="a", b', 1, 'space outside quotes'],
    ['export NO_PROXY=localhost;.svc', 1, 'ends this value early'],
    ['export HTTP_PROXY=http://bob:p&ss@a:1', 1, 'ends this value early'],
    ['NO_PROXY=localhost,\n  .svc,.cluster.local', 2, 'rest of the value'],
    ['if x; then\n export HTTP_PROXY=http://a:1\nelse\n export HTTP_PROXY=http://b:1\nfi', 4, 'depends on what runs'],
    ['case $x in\n a) HTTP_PROXY=http://a:1 ;;\n b) HTTP_PROXY=http://b:1 ;;\nesac', 3, 'depends on what runs'],
    ['export HTTP_PROXY=http://a:1\n[ -n "$VPN" ] && export HTTP_PROXY=http://b:1', 2, 'depends on what runs'],
    ['export HTTP_PROXY=http://a:1\nsetenv NO_PROXY a', 2, 'not in the format of the other lines'],
    ['export HTTP_PROXY=http://a:1\n$env:NO_PROXY = "a"', 2, 'not in the format of the other lines'],
    [`HTTPS_PROXY="http://a:1" ${ INSTALL } sudo sh -s -`, 1, 'before curl differ'],
    [`export HTTPS_PROXY=http://a:1\n${ INSTALL } sudo sh -s -`, 2, 'sudo does not pass HTTPS_PROXY'],
    ['helm install r --set proxy=http://a:1 \\\n--set noProxy=a,b', 2, 'at each comma'],
    ['[Service]\nEnvironment="HTTP_PROXY=http://bob:p%40ss@a:1"', 2, 'specifier'],
    ['[Service]\nEnvironment=NO_PROXY=a, b', 2, 'splits this setting'],
    ['[Service]\nHTTPS_PROXY=http://a:1', 2, 'ignores a bare HTTPS_PROXY'],
    ['HTTP_PROXY=http://a:1\nHTTPS_PROXY\thttp://a:1', 2, 'has no = after it'],
    ['hostname: r.example\nhttpsProxy: http://a:1\nnoProxy: .svc', 2, 'chart ignores httpsProxy'],
    ['proxy: http://a:1\nno_proxy: .svc', 2, 'chart ignores no_proxy'],
    ['proxy:\u00A0http://a:1\nnoProxy: .svc', 1, 'no-break spaces'],
    ['[Unit]\nEnvironment=NO_PROXY=a', 2, 'under \\[Service\\]'],
    ['$env:HTTP_PROXY = http://a:1', 1, 'without quotes'],
    ['\n$env:HTTP_PROXY = "http://$(Get-Proxy):1"', 2, 'nothing here is run'],
    ['$env:HTTPS_PROXY = $env:CORP_PROXY', 1, 'refers to CORP_PROXY'],
    ['set HTTPS_PROXY=%CORP_PROXY%', 1, 'refers to CORP_PROXY'],
    ['set HTTP_PROXY = http://a:1', 1, 'part of the name'],
    ['set HTTP_PROXY=http://bob:p&ss@a:1', 1, 'ends this value early'],
    ['setx HTTP_PROXY=http://a:1', 1, 'setx takes'],
    ['agentEnvVars:\n- name: NO_PROXY\n  value: [a, b]', 3, 'must be text, not a list'],
    ['agentEnvVars:\n- {name: NO_PROXY, value: a,b}', 2, 'commas needs quotes'],
    ['agentEnvVars:\n- name: NO_PROXY\n- value: a', 3, 'in one list item'],
    ['agentEnvVars:\n- name: NO_PROXY\n  value: *.corp', 3, 'alias'],
    ['agentEnvVars:\n- name: NO_PROXY\n  value: {{ .Values.list }}', 3, 'template'],
    ['agentEnvVars:\n\t- name: NO_PROXY', 2, 'tab'],
    ['kind: Cluster\nspec:\n  rkeConfig:\n    agentEnvVars:\n    - name: NO_PROXY', 5, 'directly under spec'],
    ['proxy: http://a:1\nproxy: http://b:1', 2, 'appears twice'],
    ['apiVersion: v1\nkind: ConfigMap\ndata:\n  HTTP_PROXY: http://a:1', 1, 'This ConfigMap holds proxy variables'],
    ['{\n"env": {},\n"nodeAddresses": "a"}', 3, 'nodeAddresses must be a list'],
    ['{\n"env": {"HTTP_PROXY": "http://a:1"', 2, 'JSON'],
    [resource('dynamic "agent_env_vars" {\n}'), 2, 'computed'],
    [resource('agent_env_vars {\nname = "NO_PROXY"\nvalue = var.list\n}'), 4, 'var.list has no value'],
    [resource('agent_env_vars {\nname = "NO_PROXY"\nvalue = join(",", [])\n}'), 4, 'nothing here is run'],
    [Buffer.from('#\nHTTP_PROXY=\x93http://a:1\x94', 'latin1'), 2, 'not UTF-8'],
    [Buffer.from('PK\x03\x04\0\0'), 1, 'zero byte'],
  ])('%j', (source, line, cause) => {
    expect(refusalOf(source)).toMatch(new RegExp(`^ReadError: Line ${ line }: .*${ cause }`));
  });
});

it.each(['hello world', 'PATH=/bin', '# HTTP_PROXY=http://a:1', 'a: 1', '{}', 'apiVersion: v1\nkind: Secret'])('finds no proxy variables in %j', (text) => {
  expect(refusalOf(text)).toMatch(/^ReadError: No proxy variables were found/);
});

describe('limits', () => {
  const KIB = 1024;

  it('takes a value of 128 KiB and no more', () => {
    expect(valuesOf(`NO_PROXY=${ 'a'.repeat(128 * KIB) }`).NO_PROXY).toHaveLength(128 * KIB);
    for (const text of [`NO_PROXY=${ 'a'.repeat(128 * KIB + 1) }`, `NO_PROXY: ${ 'é'.repeat(65 * KIB) }`, `NO_PROXY=a\n${ 'NO_PROXY=$NO_PROXY$NO_PROXY\n'.repeat(64) }`]) {
      expect(refusalOf(text)).toMatch(/Line \d+: NO_PROXY is over the limit of 128 KiB/);
    }
  });

  it('refuses text over 8 MiB', () => {
    expect(refusalOf('#'.repeat(8 * KIB * KIB + 1))).toContain('limit of 8 MiB');
  });

  it.each([
    ['lists', (previous) => `[${ Array(9).fill(`*${ previous }`) }]`],
    ['merge keys', (previous) => `{<<: [${ Array(9).fill(`*${ previous }`) }]}`],
  ])('refuses an alias bomb of %s', (_, repeat) => {
    const levels = Array.from({ length: 30 }, (__, level) => `a${ level + 1 }: &a${ level + 1 } ${ repeat(`a${ level }`) }`);

    expect(refusalOf(`a0: &a0 {x: y}\n${ levels.join('\n') }`)).toMatch(/^ReadError.*alias.*limit/);
  });

  it.each(['[', '- '])('refuses endless nesting of %j', (opening) => {
    expect(refusalOf(`proxy:\n  ${ opening.repeat(100_000) }`)).toMatch(/Line 2: .*limit of 200 levels/);
  });

  it('parses a YAML List over 8 MiB an item at a time, to the same result', () => {
    const items = Array.from({ length: 9 }, (_, index) => ({ index, text: 'a'.repeat(KIB * KIB) }));
    const list = `apiVersion: v1\nitems:\n${ items.map(({ index, text }) => `- index: ${ index }\n  text: ${ text }\n`).join('') }kind: List\n`;

    expect(parseDocuments(`${ list }---\nkind: Node\n`)).toEqual([{ apiVersion: 'v1', items, kind: 'List' }, { kind: 'Node' }]);
  });
});

describe('whatever the text', () => {
  const LEADS = ['HTTP_PROXY=', 'export HTTP_PROXY=', 'P=', 'Environment=HTTP_PROXY=', '$env:HTTP_PROXY=', 'set HTTP_PROXY=', 'setx HTTP_PROXY ', 'proxy: ', '{"proxy": ', '--set proxy=', 'agent_env_vars {\nname = "HTTP_PROXY"\nvalue = '];
  const noise = fc.string({ unit: fc.constantFrom(...' \t\n\r\u2028"\'`\\$%{}()[]<>|&;#*!:,=@^“”', '${', '$(', '<<'), maxLength: 4 });
  const text = fc.tuple(fc.constantFrom(...LEADS), noise, noise, noise, noise)
    .map(([lead, a, b, c, d]) => `${ lead }${ a }http://bob:${ b }hunter2${ c }@proxy:3128${ d }${ lead === 'P=' ? '\nHTTP_PROXY=$P' : '' }`);

  it('it is read or refused, and no message or note repeats the password', () => {
    fc.assert(fc.property(text, (source) => {
      const outcome = refusalOf(source);
      const said = outcome.startsWith('read as ') ? JSON.parse(outcome.slice(8)).flatMap((config) => config.notes).join() : outcome;

      expect(outcome).toMatch(/^(read as|ReadError)/);
      expect(said).not.toContain('hunter2');
    }), { seed: 1, numRuns: 10_000 });
  });
});

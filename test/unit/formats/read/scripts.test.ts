import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { notesOf, PROXY, valuesOf } from './examples';

function realShell(script) {
  const print = ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'].map((name) => `[ -z "\${${ name }+set}" ] || printf '%s\\0' "${ name }=$${ name }"`);
  const output = execFileSync('/bin/sh', ['-c', [script, ...print].join('\n')], { env: {}, encoding: 'utf8' });

  return Object.fromEntries(output.split('\0').slice(0, -1).map((entry) => entry.split(/=(.*)/s, 2)));
}

describe('agrees with a real sh on', () => {
  it.each([
    'export HTTP_PROXY=http://a:1 HTTPS_PROXY="http://b:2" NO_PROXY=\'c, d\'',
    'export HTTP_PROXY=http://a:1 \\\n  HTTPS_PROXY=http://b:2',
    'HTTP_PROXY=http://a:1 HTTPS_PROXY=$HTTP_PROXY; export HTTP_PROXY HTTPS_PROXY',
    'HTTP_PROXY=http://a:1; export HTTP_PROXY',
    'export HTTP_PROXY=http://a:1 && export HTTPS_PROXY=${HTTP_PROXY}',
    'HTTP_PROXY=http://old:1\nexport HTTP_PROXY=http://new:1 HTTPS_PROXY=$HTTP_PROXY',
    'export "HTTP_PROXY=http://a:1"',
    'export NO_PROXY="a,\\\nb,\nc"',
    'export NO_PROXY=$NO_PROXY,a',
    'export NO_PROXY="${NO_PROXY:+$NO_PROXY,}a"\nNO_PROXY="${NO_PROXY:+${NO_PROXY},}b"',
    'export HTTP_PROXY=${HTTP_PROXY:-http://a:1}\nE=\nexport NO_PROXY=${E-x}${E:-y}',
    'NO_PROXY=a\nNO_PROXY=$NO_PROXY",b"',
    'HTTP_PROXY=http://bob:pa#ss@a:1 # it\'s a comment',
    'HTTP_PROXY=http://bob:\'pa$word\'@a:1',
    'export HTTP_PROXY="http://bob:pa\\$word\\\\x\\y@a:1"',
    'export HTTP_PROXY=http://corp\\\\bob:p\\&ss@a:1',
    'word=x\nexport HTTP_PROXY="http://bob:pa$word@a:1"',
    'export HTTP_PROXY=http://a:1 NO_PROXY=b\nunset HTTP_PROXY',
    'export HTTP_PROXY=http://a:1\nHTTP_PROXY=http://b:1 true --flag',
    'export HTTP_PROXY=http://a:1\noff() {\n  unset HTTP_PROXY\n}\nexport NO_PROXY=b',
    'export HTTP_PROXY=http://a:1\n: <<EOF\nit\'s text\nHTTP_PROXY=http://b:1\nEOF\nexport NO_PROXY=b',
    'if true; then\n  NO_PROXY=a\n  NO_PROXY=$NO_PROXY,b\nfi',
    'HTTP_PROXY= # none\nNO_PROXY=a',
  ])('%j', (script) => {
    expect(valuesOf(script)).toEqual(realShell(script));
  });

  it('generated quoting', () => {
    const characters = (set) => fc.string({ unit: fc.constantFrom(...set), maxLength: 6 });
    const piece = fc.oneof(
      characters([...'ab:/@.,#%=-']),
      characters([...'a $`"\\#;&(\n']).map((text) => `'${ text }'`),
      characters([...'a \'#;&(', '\\$', '\\"', '\\\\', '\\a', '\\`', '${A}', '\\\n']).map((text) => `"${ text }"`),
      fc.constantFrom('${A}', '\\ ', '\\$', '\\\'', '\\\n', '${A:+x}'),
    );

    fc.assert(fc.property(fc.array(piece, { maxLength: 5 }), (pieces) => {
      const script = `A='x y'\nexport HTTP_PROXY=${ pieces.join('') } NO_PROXY=end`;

      expect(valuesOf(script)).toEqual(realShell(script));
    }), { seed: 1, numRuns: 300 });
  });
});

describe('reads what was meant, for the rules to judge', () => {
  it.each([
    ['NO_PROXY=localhost, .svc, 10.0.0.0/8', 'localhost, .svc, 10.0.0.0/8'],
    ['NO_PROXY=localhost .svc # spaces', 'localhost .svc'],
    ['NO_PROXY=localhost;*.corp;<local>', 'localhost;*.corp;<local>'],
    ['NO_PROXY=localhost|*.corp', 'localhost|*.corp'],
    ['NO_PROXY=a\\,b', 'a\\,b'],
    ['NO_PROXY = "a,b"  ', 'a,b'],
    ['NO_PROXY = a,b  ', 'a,b'],
    ['HTTP_PROXY=http://corp\\bob:p&s;s\'(x@a:1', 'http://corp\\bob:p&s;s\'(x@a:1'],
    ['HTTP_PROXY=http://bob:p"a"ss@a:1', 'http://bob:p"a"ss@a:1'],
    ['HTTP_PROXY=http://bob:pa #ss@a:1', 'http://bob:pa #ss@a:1'],
    ['$ export\u00A0HTTP_PROXY=‘http://a:1’', 'http://a:1'],
    ['export {http,ftp}_proxy=http://a:1', 'http://a:1'],
    ['declare -x NO_PROXY="a"\nNO_PROXY+=,b', 'a,b'],
    ['Environment="HTTP_PROXY=http://bob:p%%40$x@a:1"', 'http://bob:p%40$x@a:1'],
    ['Environment=HTTP_PROXY="http://a:1"', 'http://a:1'],
    ['set HTTP_PROXY=http://bob:p^&ss@a:1', 'http://bob:p&ss@a:1'],
    ['set "HTTP_PROXY=http://bob:p&%%40@a:1"', 'http://bob:p&%40@a:1'],
    ['set HTTP_PROXY=http://bob:%C3%A9%40x%21@a:1', 'http://bob:%C3%A9%40x%21@a:1'],
    ['C:\\Users\\bob>SETX http_proxy http://a:1 /m', 'http://a:1'],
    ['PS C:\\> $env:A = 1; setx HTTP_PROXY http://a:1', 'http://a:1'],
  ])('%j', (script, value) => {
    expect(Object.values(valuesOf(script))).toEqual([value]);
  });

  it.each(['pa$word', 'pa$$word', 'pass$', 'pa$1x', 'Pa$5w0rd$', '$$x'])('a password such as %s, with a note', (password) => {
    const value = `http://bob:${ password }@a:1`;

    for (const script of [`HTTP_PROXY=${ value }`, `export HTTP_PROXY="${ value }"`]) {
      expect(valuesOf(script)).toEqual({ HTTP_PROXY: value });
      expect(notesOf(script)).toMatch(/^Line 1: the \$ in the credentials of HTTP_PROXY is read as typed/);
    }
    expect(valuesOf(`$env:HTTP_PROXY = "${ value }"`)).toEqual({ HTTP_PROXY: value });
  });
});

describe('says what it assumed', () => {
  it.each([
    ['export NO_PROXY=$NO_PROXY,a', 'Line 1: NO_PROXY adds to an earlier NO_PROXY'],
    ['export HTTP_PROXY=${OTHER:-http://a:1}', 'taken to be unset'],
    ['export HTTP_PROXY=http://corp\\bob:x@a:1', 'A shell would drop it'],
    ['HTTP_PROXY=http://a:1\nHTTP_PROXY=http://b:1', 'Line 2: HTTP_PROXY replaces the value from line 1'],
    ['on() { export HTTP_PROXY=http://a:1; }', 'only under a condition'],
    ['HTTP_PROXY=“http://a:1”', 'Line 1: curly quotes'],
    ['set HTTP_PROXY="http://a:1"', 'cmd.exe keeps the quotes'],
    ['EnvironmentFile=/etc/x\nEnvironment=NO_PROXY=a', 'EnvironmentFile'],
  ])('%j', (script, note) => {
    expect(notesOf(script)).toContain(note);
  });
});

describe('reads the variables of a command', () => {
  it.each([
    `docker run -d -e HTTP_PROXY="${ PROXY }" rancher/rancher`,
    `HTTP_PROXY=${ PROXY } curl https://example.com`,
    `echo 'HTTP_PROXY=${ PROXY }' >> /etc/environment`,
    'host=proxy.example.com\ncat <<EOF | sudo tee /etc/default/k3s\nHTTP_PROXY=http://${host}:3128\nEOF',
    `cat > proxy.conf <<'EOF'\n[Service]\nEnvironment="HTTP_PROXY=${ PROXY }"\nEOF`,
    `helm install rancher stable/rancher \\\n --set hostname=r.example.com,proxy=${ PROXY } --set noProxy=a\\\\,b`,
  ])('%j', (script) => {
    expect(valuesOf(script).HTTP_PROXY).toBe(PROXY);
  });
});

it.each(['$ ', 'root@node1:~# ', 'ops@node1:/etc/default$ ', '[root@node1 ~]# ', 'node1# ', '(venv) ops@mac ~ % ', '➜  infra git:(main) ', '1. '])('reads a transcript with the prompt "%s"', (prompt) => {
  const transcript = `${ prompt }export HTTP_PROXY=${ PROXY }\n${ prompt }export HTTPS_PROXY=$HTTP_PROXY`;

  expect(valuesOf(transcript)).toEqual({ HTTP_PROXY: PROXY, HTTPS_PROXY: PROXY });
  expect(notesOf(transcript)).toHaveLength(0);
});

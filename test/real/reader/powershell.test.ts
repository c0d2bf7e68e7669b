import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { condaPrograms } from '~/scripts/setup/programs';
import { valuesOf } from '../../unit/formats/read/examples';

const bin = condaPrograms('powershell=7');

/** Runs each script in one PowerShell, and returns the HTTP_PROXY that it leaves. */
function realPowerShell(scripts) {
  const program = `$scripts = [Console]::In.ReadToEnd() | ConvertFrom-Json
    ConvertTo-Json @($scripts | ForEach-Object { $env:HTTP_PROXY = $null; Invoke-Expression $_; $env:HTTP_PROXY })`;
  const env = {
    ...process.env,
    DOTNET_ROOT: path.join(bin, '../lib/dotnet'),
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    POWERSHELL_UPDATECHECK: 'Off',
    PATH: `${ bin }${ path.delimiter }${ process.env.PATH }`,
  };

  return JSON.parse(execFileSync(path.join(bin, 'pwsh'), ['-NoProfile', '-Command', program], { input: JSON.stringify(scripts), encoding: 'utf8', env }));
}

it('reads what a real PowerShell sets', () => {
  const characters = (set) => fc.string({ unit: fc.constantFrom(...set), minLength: 1, maxLength: 6 });
  const term = fc.oneof(
    characters([...'a $`"\\#;{(', '\'\'']).map((text) => `'${ text }'`),
    characters([...'a \'\\#;{(', '""', '`"', '`$', '``', '`t', '${a}', '$a/', '$env:B/', '${env:B}', '$($env:B)']).map((text) => `"${ text }"`),
    fc.constantFrom('$a', '$A', '$env:B'),
  );
  const generated = fc.sample(fc.array(term, { minLength: 1, maxLength: 3 }), { seed: 1, numRuns: 300 })
    .map((terms) => `$a = 'x y'; $env:B = "z"\n$env:HTTP_PROXY = ${ terms.join(' + ') } # done`);
  const scripts = [
    fs.readFileSync(new URL('../../fixtures/configs/profile.ps1', import.meta.url), 'utf8').replace('$env:http_proxy', '$env:HTTP_PROXY'),
    '$env:HTTPS_PROXY = $env:HTTP_PROXY = "http://a:1"',
    '$env:HTTP_PROXY = "a" +\n  "b" `\n + "c"',
    'Set-Item -Path Env:HTTP_PROXY -Value http://a:1',
    '[System.Environment]::SetEnvironmentVariable(\n  \'HTTP_PROXY\',\n  \'http://a:1\'\n)',
    '$env:HTTP_PROXY = "a"\nfunction Off { Remove-Item Env:\\HTTP_PROXY }\n<#\n$env:HTTP_PROXY = "b"\n#>',
    ...generated,
  ];

  expect(scripts.map((script) => [script, valuesOf(script).HTTP_PROXY])).toEqual(realPowerShell(scripts).map((value, index) => [scripts[index], value]));
});

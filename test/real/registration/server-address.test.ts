import path from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { registrationCommands } from '~/pkg/core/registration/registration-commands';
import { runGo } from '../go';

const serverUrls = fc.tuple(
  fc.constantFrom('https://', 'HTTPS://', 'http://', '', '//', 'https:', 'https:/', 'https:///', ' https://'),
  fc.constantFrom('', '', '', 'u@', 'u:p@', 'u:p!*@x@', 'u%41:%2f@', '@'),
  fc.constantFrom('rancher.example.com', 'Rancher.Example.COM', '10.0.0.1', '[2001:DB8::1]', 'bücher.example', 'a b', 'r_1', ''),
  fc.constantFrom('', '', ':443', ':8443', ':', ':x'),
  fc.constantFrom('', '', '/', '//', '/sub/path', '/a%2Fb', '/%zz', '/a b', '\n'),
  fc.constantFrom('', '', '?', '?a=b c'),
  fc.constantFrom('', '', '#', '#top', '#a b', '#%41'),
).map((parts) => parts.join(''));

it('rewrites a server URL as real Go does', () => {
  const values = fc.sample(serverUrls, { seed: 20261225, numRuns: 5000 });
  const fromGo = JSON.parse(runGo(path.join(import.meta.dirname, 'server-address.go'), JSON.stringify(values))) as [string, string][];

  const ours = values.map((serverUrl) => {
    const { nodeCommand, manifestUrl } = registrationCommands({ env: [], serverUrl, token: 'tok', clusterId: 'c-1' });

    return [serverUrl, nodeCommand.match(/-fL (.*) \| sudo/s)?.[1] ?? '', manifestUrl];
  });

  expect(fromGo.filter(([installer]) => installer).length).toBeGreaterThan(1000);
  expect(ours).toEqual(values.map((value, index) => [value, ...fromGo[index]!]));
});

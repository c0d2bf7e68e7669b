import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { caChecksum } from '~/pkg/core/cluster/ca-checksum';
import { previewCommand } from '~/pkg/core/registration/command-preview';
import { defaultNodeOptions, nodeArguments } from '~/pkg/core/registration/node-options';
import { registrationCommands } from '~/pkg/core/registration/registration-commands';

// The expected texts were worked by hand from the format strings in Rancher's clusterregistrationtoken/status.go.
const base = { env: [], serverUrl: 'https://rancher.example.com', token: 'tok123', clusterId: 'c-m-abc12345' };
const env = [
  { name: 'HTTP_PROXY', value: '' },
  { name: 'HTTPS_PROXY', value: 'http://bob:pa$word@proxy:3128' },
  { name: 'NO_PROXY', value: 'localhost,.svc' },
];

describe('registrationCommands', () => {
  it('keeps Rancher\'s stray spaces when there are no variables', () => {
    expect(registrationCommands(base).nodeCommand).toBe(
      ' curl -fL https://rancher.example.com/system-agent-install.sh | sudo  sh -s - --server https://rancher.example.com --label \'cattle.io/os=linux\' --token tok123',
    );
  });

  it('pastes values in unescaped, skips empty ones, and drops the path but not the port', () => {
    const commands = registrationCommands({ ...base, env, serverUrl: 'https://rancher.example.com:8443/sub/', caChecksum: 'c0ffee' });

    expect(commands).toMatchObject({
      insecureNodeCommand: 'HTTPS_PROXY="http://bob:pa$word@proxy:3128" NO_PROXY="localhost,.svc" curl --insecure -fL https://rancher.example.com:8443/system-agent-install.sh | sudo HTTPS_PROXY="http://bob:pa$word@proxy:3128" NO_PROXY="localhost,.svc" sh -s - --server https://rancher.example.com:8443 --label \'cattle.io/os=linux\' --token tok123 --ca-checksum c0ffee',
      windowsNodeCommand: '$env:HTTPS_PROXY="http://bob:pa$word@proxy:3128"; $env:NO_PROXY="localhost,.svc"; curl.exe -fL https://rancher.example.com:8443/wins-agent-install.ps1 -o install.ps1; Set-ExecutionPolicy Bypass -Scope Process -Force; ./install.ps1 -Server https://rancher.example.com:8443 -Label \'cattle.io/os=windows\' -Token tok123 -Worker -CaChecksum c0ffee',
      command: 'kubectl apply -f https://rancher.example.com:8443/v3/import/tok123_c-m-abc12345.yaml',
      insecureCommand: 'curl --insecure -sfL https://rancher.example.com:8443/v3/import/tok123_c-m-abc12345.yaml | kubectl apply -f -',
    });
  });

  it.each(['', 'https://rancher.example.com:port', 'https://rancher example.com', '10.0.0.1:8443'])('makes nothing from the server URL "%s"', (serverUrl) => {
    expect(new Set(Object.values(registrationCommands({ ...base, serverUrl })))).toEqual(new Set(['']));
  });
});

describe('caChecksum', () => {
  it.each(['PEM', 'PEM\n'])('hashes %j with one final newline', (text) => {
    expect(caChecksum(text)).toBe(createHash('sha256').update('PEM\n').digest('hex'));
  });

  it('is absent for an empty setting', () => {
    expect(caChecksum('')).toBeUndefined();
  });
});

describe('nodeArguments', () => {
  const options = {
    ...defaultNodeOptions(),
    etcd: false,
    address: '192.0.2.7, 192.0.2.8',
    nodeName: 'w 1;',
    labels: { zone: 'a', 'bad key': 'b', empty: '' },
    taints: [{ key: 'gpu', value: 'true', effect: 'NoSchedule' }, { key: 'no-value', effect: 'NoSchedule' }],
  };

  it.each([
    ['linux', 'v2.13.0', '--controlplane --worker --address 192.0.2.7,192.0.2.8 --node-name w1 --label zone=a --taints gpu=true:NoSchedule'],
    ['linux', 'v2.12.9', '--controlplane --worker --address 192.0.2.7192.0.2.8 --node-name w1 --label zone=a --taints gpu=true:NoSchedule'],
    ['windows', undefined, '-Address "192.0.2.7,192.0.2.8" -NodeName "w1" -Label "zone=a" -Taint "gpu=true:NoSchedule"'],
  ] as const)('cleans as the dashboard does for %s on %s', (os, version, expected) => {
    expect(nodeArguments(options, os, version).join(' ')).toBe(expected);
  });

  it.each([['v2.12.9', '-Address "2001db87"'], ['v2.13.0', '-Address "2001:db8::7"']])('gives Windows an IPv6 address as %s does', (version, expected) => {
    expect(nodeArguments({ ...defaultNodeOptions(), address: '2001:db8::7' }, 'windows', version)).toEqual([expected]);
  });
});

describe('previewCommand', () => {
  const request = { ...base, kind: 'linux', insecure: false, options: defaultNodeOptions() } as const;

  it.each(['s3cr"et pw', 's3cr@et/pw#', 's3cr\net'])('masks the password %j, other secrets and the token', (password) => {
    const secrets = [{ name: 'HTTPS_PROXY', value: `http://bob:${ password }@proxy:3128` }, { name: 'API_TOKEN', value: 's3cr-other' }];
    const preview = previewCommand({ ...request, env: secrets, serverUrl: 'https://admin:s3cr@rancher.example.com' });

    expect(preview?.masked).not.toMatch(/s3cr|tok123/);
    expect(preview?.clipboard).toContain(password);
  });

  it.each(['a\necho ran', 'a\recho ran', '"; echo ran; "'])('copies a command without a token as a comment, even with the value %j', (value) => {
    const preview = previewCommand({ ...request, token: undefined, env: [{ name: 'OTHER', value }] });

    expect(preview?.clipboard.split(/[\r\n]/).every((line) => line.startsWith('#'))).toBe(true);
    expect(execFileSync('/bin/sh', ['-c', preview?.clipboard ?? 'false'], { env: { PATH: '/nonexistent' }, encoding: 'utf8' })).toBe('');
  });
});

import { expect, test } from 'vitest';
import { useBinary } from './binary';

const cli = useBinary();
const LOG = 'starting\nOwnHeron7 \u001b[2J Get "https://192.168.7.11:10250/pods": Forbidden\n';
const ENV = 'HTTPS_PROXY=http://svc:OwnHeron7@proxy.example.com:3128\nNO_PROXY=localhost\n';

test('explains a log with the cluster\'s values, and prints neither their password nor a control character', () => {
  const { status, stdout } = cli.run(['explain', '-', '--config', cli.write('proxy.env', ENV)], LOG);

  expect(status).toBe(0);
  expect(stdout).toMatch(/Line 2: .*\n {2}Likely: .*NO_PROXY/);
  expect(stdout).not.toContain('Heron');
  expect(stdout).not.toContain('\u001b');
});

test('prints JSON, from a log saved as UTF-16, and takes Helm values as the server\'s', () => {
  const log = cli.write('log.txt', Buffer.from('\uFEFFError with pre-create check: Post "https://10.1.1.1/sdk": Forbidden\r\n', 'utf16le'));
  const values = cli.write('values.yaml', 'hostname: rancher.example.com\nproxy: http://proxy.example.com:3128\nnoProxy: localhost\n');
  const { version, explanations } = JSON.parse(cli.run(['explain', log, '--config', values, '--json']).stdout);

  expect(version).toBe(1);
  expect(explanations[0].causes[0]).toMatchObject({ code: 'bypass-missing', check: expect.stringContaining('Rancher server') });
});

test.each([
  [['explain', '-'], 'all is well', 3],
  [['explain', '-'], '', 2],
  [['explain', 'absent.log'], '', 2],
  [['explain', '-', '--config', '-'], LOG, 2],
])('%j on %j exits with %d', (args, input, status) => {
  expect(cli.run(args, input).status).toBe(status);
});

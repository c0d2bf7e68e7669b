import { afterAll, beforeAll, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { kubectlCommands } from '~/pkg/core/status/report/kubectl-commands';
import { startSandbox } from '~/sandbox/start-sandbox';
import { PLAIN } from '../formats/read/examples';
import { sample, useBinary } from './binary';

const { run, write } = useBinary();
const PROXY = 'http://bob:hunter2@proxy.example.com:3128';
const listOf = (env) => Object.entries(env).map(([name, value]) => ({ name, value }));
let sandbox;

beforeAll(async () => {
  sandbox = await startSandbox({ extension: false, scenarios: ['git-job-without-proxy'] });
  sandbox.addCluster({ name: 'rotating', env: listOf(PLAIN) });
  sandbox.cluster('rotating').setEnv(listOf({ ...PLAIN, HTTP_PROXY: PROXY, HTTPS_PROXY: PROXY }));
  sandbox.cluster('rotating').step();
});
afterAll(() => sandbox.stop());

const list = (items) => ({ apiVersion: 'v1', items, kind: 'List' });

function dumpsOf(name, { format = JSON.stringify, keep = () => true } = {}) {
  const cluster = sandbox.cluster(name);

  return [
    'status',
    '--cluster',
    write('cluster.dump', format(list([cluster.provisioning(), cluster.management()]))),
    '--downstream',
    write('downstream.dump', format(list(cluster.store.all().filter(keep)))),
  ];
}

it.each([
  ['healthy', 'ok', 0],
  ['stale-node', 'problems', 1],
  ['rotating', 'in-progress', 3],
])('%s is %s, and exits %i, in every output', (name, verdict, status) => {
  const [text, json, markdown] = [[], ['--json'], ['--markdown']].map((flags) => run([...dumpsOf(name), ...flags]));

  expect([text.status, json.status, markdown.status]).toEqual([status, status, status]);
  expect(text.stdout).toMatch(new RegExp(`^${ name }: ${ verdict }\\.`));
  expect(JSON.parse(json.stdout)).toMatchObject({ version: 1, verdict, nodes: expect.any(Array), workloads: expect.any(Array) });
  expect(markdown.stdout).toMatch(/^# /);
  expect(text.stdout + json.stdout + markdown.stdout).not.toContain('hunter2');
});

it('lists what needs attention, and the rest only with --all', () => {
  expect(run(dumpsOf('stale-node')).stdout).toMatch(/\n {2}differs +Node stale-node-.*\n.*\n +Next: /);
  expect(run(dumpsOf('healthy')).stdout).not.toContain('Node healthy-worker-1');
  expect(run([...dumpsOf('healthy'), '--all']).stdout).toContain('Node healthy-worker-1');
});

it('reads YAML in UTF-16 as it reads JSON', () => {
  const format = (value) => Buffer.from(`\uFEFF${ stringify(value, { aliasDuplicateObjects: false, indentSeq: false }).replaceAll('\n', '\r\n') }`, 'utf16le');

  expect(run([...dumpsOf('stale-node', { format }), '--json']).stdout).toBe(run([...dumpsOf('stale-node'), '--json']).stdout);
});

it('is incomplete when a dump lacks a needed kind, and whole again with a second file', () => {
  const args = dumpsOf('healthy', { keep: ({ kind }) => kind !== 'Node' });
  const nodes = list(sandbox.cluster('healthy').store.all().filter(({ kind }) => kind === 'Node'));

  expect(run(args)).toMatchObject({ status: 3, stdout: expect.stringContaining('no Node') });
  expect(run([...args, '--downstream', '-'], JSON.stringify(nodes)).status).toBe(0);
});

it('finds a fault in the local dump', () => {
  expect(run([...dumpsOf('healthy'), '--local', write('local.dump', list(sandbox.local.all()))])).toMatchObject({ status: 1, stdout: expect.stringMatching(/missing +Job /) });
});

it('exits 1 on an error finding, whatever the rows say', () => {
  expect(run([...dumpsOf('healthy'), '--server-url', 'https://rancher.example.com/'])).toMatchObject({ status: 1, stdout: expect.stringContaining('server-url-trailing-slash') });
});

it.each([
  [[], '', '--cluster'],
  [['--cluster', '-'], '{"kind":"List","items":[]}', 'no Cluster'],
  [['--cluster', sample('cluster.yaml'), '--downstream', '-'], '{\n"items": [', 'standard input: Line 2'],
  [['--cluster', '-', '--json', '--markdown'], '', 'cannot be used with'],
])('exits 2 for %j with %j', (args, input, message) => {
  expect(run(['status', ...args], input)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

it('gives the kubectl commands in its help', () => {
  const { stdout } = run(['status', '--help']);

  kubectlCommands().forEach(({ command }) => expect(stdout).toContain(command));
});

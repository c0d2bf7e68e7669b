// The commands that the page and --help give, run by a real sh and kubectl, and fed to `proxy-assistant status`.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { assessPropagation } from '~/pkg/core/status/assess/assess-propagation';
import { type KubectlCommand, kubectlCommands, STATUS_COMMAND } from '~/pkg/core/status/report/kubectl-commands';
import { type Sandbox, startSandbox } from '~/sandbox/start-sandbox';
import { useBinary } from '~/test/unit/cli/binary';
import { type ApiServer, startApiServer, type User } from './harness/api-server';
import { loadObjects } from './harness/load-objects';
import { copyCluster } from './harness/real-cluster';

/** Steve makes these up; Kubernetes does not store them. */
const STEVE_KINDS = ['Count', 'UserPreference'];

const cli = useBinary();

let sandbox: Sandbox;
let local: ApiServer;
let downstream: ApiServer;

const states = ({ nodes, workloads }) => [...nodes, ...workloads].map(({ kind, namespace, name, state }) => `${ kind } ${ namespace ?? '' }/${ name }: ${ state }`).sort();

/** The commands leave out finished pods, whose Jobs speak for them. */
const isWorthReading = ({ kind, status }) => kind !== 'Pod' || status.phase !== 'Succeeded';

function statusFromDumps(commands: KubectlCommand[], user: User = 'owner') {
  const cwd = fs.mkdtempSync(path.join(downstream.folder, 'dumps-'));
  const complaints = commands.map(({ side, command }) => {
    const server = side === 'local' ? local : downstream;
    const env = { PATH: path.dirname(server.kubectl), HOME: server.folder, KUBECONFIG: server.kubeconfig(side === 'local' ? 'admin' : user) };

    return spawnSync('/bin/sh', ['-c', command], { cwd, env, encoding: 'utf8' }).stderr;
  }).join('');
  const args = STATUS_COMMAND.split(' ').slice(1).map((word) => word.endsWith('.json') ? path.join(cwd, word) : word);
  const { status, stdout, stderr } = cli.run([...args, '--json']);

  expect(stderr).toBe('');

  return { complaints, exitStatus: status, report: JSON.parse(stdout) };
}

beforeAll(async () => {
  [local, sandbox] = await Promise.all([startApiServer(), startSandbox({ scenarios: ['agent-crash-loop'] })]);
  await loadObjects(local, sandbox.local.all().filter(({ kind }) => !STEVE_KINDS.includes(kind)));
});

afterAll(() => Promise.all([sandbox?.stop(), local?.stop()]));

describe.each([
  { name: 'healthy', verdict: 'ok', exitStatus: 0 },
  { name: 'stale-node', verdict: 'problems', exitStatus: 1 },
  { name: 'imported', verdict: 'ok', exitStatus: 0 },
  { name: 'agent-crash-loop', verdict: 'incomplete', exitStatus: 3 },
])('the $name cluster', ({ name, verdict, exitStatus }) => {
  const cluster = () => sandbox.cluster(name);
  const fromPage = () => kubectlCommands(cluster().provisioning(), cluster().management());
  const edited = (commands: KubectlCommand[], edit: (text: string) => string) => commands.map((each) => ({ ...each, command: edit(each.command) }));

  const variants = {
    'the page\'s commands': fromPage,
    'the same with -o yaml': () => edited(fromPage(), (text) => text.replaceAll('-o json', '-o yaml')),
    'the commands in --help': () => edited(kubectlCommands(), (text) => text.replace('CLUSTER_NAME', cluster().provisioning().metadata.name).replace('CLUSTER_ID', cluster().id)),
  };

  beforeAll(async () => {
    downstream = await startApiServer();
    await copyCluster(sandbox, name, downstream);
  });

  afterAll(() => downstream?.stop());

  it.each(Object.keys(variants))(`is ${ verdict } from %s, with the rows that all its objects give`, (variant) => {
    const outcome = statusFromDumps(variants[variant]());
    const objects = { downstream: cluster().store.all().filter(isWorthReading), local: sandbox.local.all() };
    const everything = { cluster: cluster().provisioning(), managementCluster: cluster().management(), ...objects };

    expect(outcome.complaints.replace(/.*doesn't have a resource type "plans"\n/, '')).toBe('');
    expect(states(outcome.report)).toEqual(states(assessPropagation(everything)));
    expect({ verdict: outcome.report.verdict, exitStatus: outcome.exitStatus }).toEqual({ verdict, exitStatus });
  });

  if (name === 'agent-crash-loop') {
    it('shows that the agent has the right values, and crashes', () => {
      const agent = statusFromDumps(fromPage()).report.workloads.find((row) => row.name === 'cattle-cluster-agent');

      expect(agent).toMatchObject({ state: 'confirmed', health: [{ code: 'crash-loop' }] });
    });
  }

  if (name === 'healthy') {
    it.each(['json', 'yaml'])('is incomplete when RBAC refuses part of a %s dump', (format) => {
      const outcome = statusFromDumps(edited(fromPage(), (text) => text.replaceAll('-o json', `-o ${ format }`)), 'member');

      expect(outcome).toMatchObject({ complaints: expect.stringContaining('Forbidden'), exitStatus: 3, report: { verdict: 'incomplete' } });
    });
  }
});

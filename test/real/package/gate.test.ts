import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { parse } from 'yaml';
import { ROOT } from '~/scripts/project';
import { condaPrograms, debianProgram } from '~/scripts/setup/programs';

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'proxy-gate-'));
const [clone, project] = ['clone', 'project'].map((name) => path.join(scratch, name));
const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
const env = { ...process.env, PRE_COMMIT_HOME: path.join(scratch, 'hooks'), GITHUB_WORKSPACE: project };
const git = (cwd, ...args) => spawnSync('git', [...IDENTITY, ...args], { cwd, env, encoding: 'utf8' });
const write = (file, text) => fs.writeFileSync(path.join(project, file), text);
const settings = (list) => `HTTP_PROXY=http://proxy:3128\nHTTPS_PROXY=http://proxy:3128\nNO_PROXY=localhost,127.0.0.1,.svc,.cluster.local,${ list }\n`;

/** An example from the manual, pointed at the clone. */
function example(containing, source) {
  const blocks = fs.readFileSync(path.join(ROOT, 'docs/command-line.md'), 'utf8').split(/^```\w*\n/m);

  return blocks.find((block) => block.includes(containing)).replace(/(?:https:\/\/github\.com\/)?OWNER\/proxy-assistant(?:@\S+)?/, source).replace(/rev: .*/, 'rev: test');
}

/** A repository of the working tree with nothing built. It borrows our node_modules: install.test.ts covers installing those. */
beforeAll(() => {
  for (const file of git(ROOT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').stdout.split('\0').filter((each) => each && fs.existsSync(path.join(ROOT, each)))) {
    fs.cpSync(path.join(ROOT, file), path.join(clone, file));
  }
  fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(clone, 'node_modules'));
  fs.mkdirSync(path.join(project, 'clusters'), { recursive: true });
  [['init'], ['add', '--force', '.'], ['commit', '-m', 'Release'], ['tag', 'test']].forEach((args) => git(clone, ...args));
  git(project, 'init');
});
afterAll(() => fs.rmSync(scratch, { recursive: true }));

it('pre-commit stops a commit with an error, and lets the corrected one through', () => {
  write('.pre-commit-config.yaml', example('repos:', clone));
  execFileSync(debianProgram('pre-commit'), ['install'], { cwd: project, env });
  const [bad, good] = ['10.*', '10.0.0.0/8'].map((list) => {
    write('clusters/shop.env', settings(list));
    git(project, 'add', '.');

    return git(project, 'commit', '-m', 'Set the proxy');
  });

  expect([bad.status, good.status], bad.stderr + good.stderr).toEqual([1, 0]);
  expect(bad.stderr).toContain('clusters/shop.env:3:50');
}, 180_000);

it('actionlint accepts the manual\'s workflow, with the Action\'s inputs', () => {
  const lint = (steps) => {
    write('.github/workflows/proxy.yaml', `on: push\njobs:\n  check:\n    runs-on: ubuntu-latest\n${ steps.replace(/^(?=.)/gm, '    ') }`);

    return spawnSync(path.join(condaPrograms('actionlint'), 'actionlint'), { cwd: project, encoding: 'utf8' });
  };

  fs.mkdirSync(path.join(project, '.github/workflows'), { recursive: true });
  fs.cpSync(path.join(ROOT, 'action.yml'), path.join(project, '.github/action/action.yml'));
  expect(lint(example('uses:', './.github/action'))).toMatchObject({ status: 0, stdout: '' });
  expect(lint(example('uses:', './.github/action').replace('paths:', 'path:')).status).toBe(1);
});

it('the Action\'s step, run as a runner runs it, annotates, writes SARIF and fails the job', () => {
  const { inputs, runs: { steps: [step] } } = parse(fs.readFileSync(path.join(ROOT, 'action.yml'), 'utf8'));
  const given = { paths: 'clusters', 'fail-on': 'warning', 'sarif-file': 'out.sarif' };
  const variables = Object.entries(step.env).map(([name, value]) => [name, value.replace(/\$\{\{ inputs\.(\S+) \}\}/, (_, input) => given[input] ?? inputs[input].default ?? '')]);

  // The hook's test has covered the build.
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build-library.ts', '--no-types', '--output', path.join(clone, 'dist')], { cwd: ROOT });
  write('clusters/shop.env', settings('10.0.0.0/8,git.corp.example:443'));
  const { status, stdout } = spawnSync('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', step.run], {
    cwd: project,
    encoding: 'utf8',
    env: { ...env, ...Object.fromEntries(variables), GITHUB_ACTION_PATH: clone },
  });

  expect([status, stdout]).toEqual([1, expect.stringContaining('::warning file=clusters/shop.env,line=3,col=61,title=no-proxy-port::')]);
  expect(JSON.parse(fs.readFileSync(path.join(project, 'out.sarif'), 'utf8')).runs[0].results).toHaveLength(1);
});

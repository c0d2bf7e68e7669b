import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { exportConfig } from '~/pkg/core/formats/write/export-config';
import { condaPrograms } from '~/scripts/setup/programs';
import { awkwardEnv } from '../../unit/formats/write/values';

const bin = condaPrograms('opentofu=1.11', 'terraform-provider-rancher2=13');
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'proxy-terraform-'));
const write = (file, text) => fs.writeFileSync(path.join(folder, file), text);
const env = fc.sample(awkwardEnv, { seed: 1, numRuns: 100 }).flat();

function expectTofu(...args) {
  const { status, stdout, stderr } = spawnSync(path.join(bin, 'tofu'), [args[0], '-no-color', ...args.slice(1)], { cwd: folder, encoding: 'utf8' });

  expect(status, stdout + stderr).toBe(0);

  return stdout;
}

beforeAll(() => {
  const input = { env, kubernetesVersion: 'v1.33.1+rke2r1', serviceCidr: '10.96.0.0/12', clusterDomain: 'k8s.corp' };
  const terraform = (context) => exportConfig(context, 'terraform', { includePassword: true }).text;

  write('shop.tf', terraform({ name: 'shop', namespace: 'fleet-default', input }));
  write('imported.tf', terraform({ name: '1-imported', kind: 'registered', input }));
  write('secret.tf', exportConfig({ name: 'secret', input: { ...input, env: [{ name: 'HTTPS_PROXY', value: 'http://bob:hunter2@proxy:3128' }] } }, 'terraform').text);
  write('terraform.tfvars', 'proxy_password = "p@ss/$1"\n');
  write('expected.json', JSON.stringify(env));
  // conda-forge files Rancher's provider under this address.
  write('versions.tf', 'terraform {\n  required_providers {\n    rancher2 = { source = "registry.terraform.io/hashicorp/rancher2" }\n  }\n}\n');
  expectTofu('init', `-plugin-dir=${ path.join(bin, '../plugins') }`);
});
afterAll(() => fs.rmSync(folder, { recursive: true }));

it('is formatted as OpenTofu formats it', () => {
  expectTofu('fmt', '-check');
});

it('fits the schema of Rancher\'s own provider', () => {
  expect(expectTofu('validate')).toContain('The configuration is valid');
});

it('plans the same values', () => {
  const conditions = [
    ...['rancher2_cluster_v2.shop', 'rancher2_cluster._1_imported']
      .map((resource) => `[for each in ${ resource }.agent_env_vars : { name = each.name, value = each.value }] == jsondecode(file("expected.json"))`),
    'rancher2_cluster_v2.secret.agent_env_vars[0].value == "http://bob:p%40ss%2F%241@proxy:3128"',
    'yamldecode(rancher2_cluster_v2.shop.rke_config[0].machine_global_config)["service-cidr"] == "10.96.0.0/12"',
  ];

  // The provider is mocked, so nothing is contacted.
  write('values.tftest.hcl', `mock_provider "rancher2" {}\nrun "values" {\ncommand = plan\n${
    conditions.map((condition) => `assert {\ncondition = ${ condition }\nerror_message = "differs"\n}\n`).join('') }}\n`);
  expect(expectTofu('test')).toContain('1 passed, 0 failed');
});

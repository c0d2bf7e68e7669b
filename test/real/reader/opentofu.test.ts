import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { readConfig, readTerraformModule } from '~/pkg/core/formats/read/read-config';
import { condaPrograms } from '~/scripts/setup/programs';
import expressions from '~/test/fixtures/terraform-expressions.json';
import { alarmsOf, markedValues } from '../../unit/formats/read/examples';

const bin = condaPrograms('opentofu=1.11', 'terraform-provider-rancher2=13');
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'proxy-plan-'));
const tofu = (...args) => execFileSync(path.join(bin, 'tofu'), args, { cwd: folder, encoding: 'utf8' });

const cluster = (name, body) => `resource "rancher2_cluster_v2" "${ name }" {\nname = "${ name }"\nkubernetes_version = "v1.33.1+rke2r1"\n${ body }\n}\n`;
const variable = (name, value) => `agent_env_vars {\nname = "${ name }"\nvalue = ${ value }\n}\n`;
// conda-forge files Rancher's provider under this address.
const VERSIONS = 'terraform {\nrequired_providers {\nrancher2 = { source = "registry.terraform.io/hashicorp/rancher2" }\n}\n}\n';

const FILES = {
  // In bootstrap mode the provider contacts nothing while it plans.
  'versions.tf': `${ VERSIONS }provider "rancher2" {\napi_url = "https://127.0.0.1:1"\nbootstrap = true\n}\n`,
  'variables.tf': 'variable "env" {\ndefault = {}\n}\nlocals {\nlist = ["a", "b"]\nmap = { host = "proxy", port = 3128 }\n}\n',
  'terraform.tfvars': 'env = { HTTP_PROXY = "http://old:1" }\n',
  'site.auto.tfvars': 'env = { HTTPS_PROXY = "http://proxy:3128", NO_PROXY = "10.0.0.0/8,.svc" }\n',
  'main.tf': [
    ...expressions.map(([expression], index) => cluster(`e${ index }`, variable('NO_PROXY', expression))),
    cluster('looped', `dynamic "agent_env_vars" {\nfor_each = var.env\ncontent {\nname = agent_env_vars.key\nvalue = agent_env_vars.value\n}\n}
rke_config {\nmachine_global_config = yamlencode({ service-cidr = "172.21.0.0/16" })\n}`),
    'resource "terraform_data" "proxy" {}\nmodule "site" {\nsource = "./site"\nhost = terraform_data.proxy.id\n}\n',
  ].join(''),
  'site/main.tf': `${ VERSIONS }variable "host" {}\n${ cluster('later', variable('HTTPS_PROXY', '"http://${var.host}:3128"') + variable('NO_PROXY', 'join(",", formatlist("%s.*", [10]))')) }`,
};

let planned;

beforeAll(() => {
  fs.mkdirSync(path.join(folder, 'site'));
  Object.entries(FILES).forEach(([file, text]) => fs.writeFileSync(path.join(folder, file), text));
  tofu('init', `-plugin-dir=${ path.join(bin, '../plugins') }`);
  tofu('plan', '-out=plan');
  planned = new Map(readConfig(tofu('show', '-json', 'plan')).map((config) => [config.name, config]));
});
afterAll(() => fs.rmSync(folder, { recursive: true }));

it('OpenTofu gives the results that the unit tests expect', () => {
  expect(expressions.map((_, index) => markedValues(planned.get(`e${ index }`)).NO_PROXY)).toEqual(expressions.map(([, value]) => value));
});

it('the module\'s files give the same input as its plan', () => {
  const read = readTerraformModule(Object.entries(FILES).filter(([file]) => !file.includes('/')).map(([file, text]) => ({ path: file, text })));

  expect(read).toHaveLength(expressions.length + 1);
  expect(read.map(({ input }) => input)).toEqual(read.map(({ name }) => planned.get(name).input));
  expect(alarmsOf(planned.get('looped'))).toContain('no-proxy-service-range');
});

it('a plan has child modules, any function, and values that are known only after the apply', () => {
  const later = planned.get('later');

  expect(markedValues(later)).toEqual({ HTTPS_PROXY: '«${known_after_apply}»', NO_PROXY: '10.*' });
  expect(alarmsOf(later)).toContain('no-proxy-address-wildcard');
});

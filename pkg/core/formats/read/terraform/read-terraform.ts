import { isProxyVariable } from '../../../model/env';
import type { EnvVar } from '../../../model/types';
import { parseDocuments } from '../documents';
import { atLine, ReadError } from '../read-error';
import { readCluster } from '../structured/cluster';
import { Place } from '../structured/place';
import type { ReadConfig } from '../types';
import { blocksOf, parseBody, type Attribute, type Block, type Body } from './hcl-body';
import { hclTokens } from './hcl-tokens';
import { Module } from './module';

const CONFIG_KEYS = ['cluster-cidr', 'service-cidr', 'cluster-domain', 'system-default-registry', 'cloud-provider-name'];

export function isTerraform(text: string): boolean {
  return /^[ \t]*(?:resource[ \t]+"\w+"|(?:dynamic[ \t]+")?agent_env_vars"?[ \t]*\{)/m.test(text);
}

function readVariables(resource: Body, module: Module, notes: string[]): EnvVar[] {
  const computed = blocksOf(resource, 'dynamic').find(({ labels }) => labels[0] === 'agent_env_vars') ?? resource.attributes.get('agent_env_vars');

  if (computed) {
    throw new ReadError('These agent_env_vars are computed, and nothing here is run. Check the cluster\'s YAML from Rancher instead.', computed.line);
  }

  return blocksOf(resource, 'agent_env_vars').flatMap(({ attributes }) => {
    const name = module.require('The name', attributes.get('name'), notes);

    return isProxyVariable(name) ? [{ name, value: module.require(name, attributes.get('value'), notes) }] : [];
  });
}

/** RKE2's or K3s's configuration: YAML in a string, or `yamlencode({ … })`. */
function readNodeConfig(attribute: Attribute | undefined, module: Module, notes: string[]): unknown {
  if (!attribute) {
    return undefined;
  }
  const tokens = attribute.tokens.filter(({ source }, index, all) => source !== '\n' || (index > 2 && index < all.length - 2));

  try {
    if (/^(?:yaml|json)encode\(\{$/.test(tokens.slice(0, 3).map(({ source }) => source).join(''))) {
      const { attributes } = parseBody(tokens.slice(3, -2));

      return Object.fromEntries(CONFIG_KEYS.map((key) => [key, module.require(key, attributes.get(key), notes)]));
    }

    return parseDocuments(module.require('This', attribute, notes))[0];
  } catch (error) {
    if (!(error instanceof ReadError)) {
      throw error;
    }
    notes.push(atLine(attribute.line, 'this configuration cannot be worked out, so the default ranges and cluster domain are assumed.'));

    return undefined;
  }
}

function readRegistries(registries: Block | undefined, module: Module): object {
  const byHost = (type: string, read: (block: Block) => object): object => Object.fromEntries(
    blocksOf(registries, type).map((block) => [module.optional(block.attributes.get('hostname')) ?? '*', read(block)]),
  );
  const endpoints = ({ attributes, line }: Block): unknown[] => (attributes.get('endpoints')?.tokens ?? [])
    .map((token) => module.optional({ tokens: [token], line }))
    .filter(Boolean);

  return { mirrors: byHost('mirrors', (block) => ({ endpoint: endpoints(block) })), configs: byHost('configs', () => ({})) };
}

function readResource(resource: Block, module: Module): ReadConfig {
  const notes: string[] = [];
  const [rke] = blocksOf(resource, 'rke_config');
  const isImported = resource.labels[0] === 'rancher2_cluster';
  const rkeConfig = {
    machineGlobalConfig: readNodeConfig(rke?.attributes.get('machine_global_config'), module, notes),
    machineSelectorConfig: blocksOf(rke, 'machine_selector_config').map((block) => ({
      config: readNodeConfig(block.attributes.get('config'), module, notes),
      machineLabelSelector: blocksOf(block, 'machine_label_selector')[0],
    })),
    registries: readRegistries(blocksOf(rke, 'registries')[0], module),
  };
  const cluster = {
    apiVersion: isImported ? 'management.cattle.io/v3' : 'provisioning.cattle.io/v1',
    metadata: { name: module.optional(resource.attributes.get('name')) ?? resource.labels[1] },
    spec: {
      agentEnvVars: readVariables(resource, module, notes),
      kubernetesVersion: module.optional(resource.attributes.get('kubernetes_version')),
      ...!isImported && { rkeConfig },
    },
  };

  return { ...readCluster(cluster, new Place(() => resource.line)), format: 'terraform', notes };
}

/** Reads each `rancher2_cluster_v2` and `rancher2_cluster` resource, or `agent_env_vars` blocks on their own. */
export function readTerraform(text: string): ReadConfig[] {
  const file = parseBody(hclTokens(text));
  const module = new Module(file);
  const resources = blocksOf(file, 'resource').filter(({ labels }) => /^rancher2_cluster(?:_v2)?$/.test(labels[0] ?? ''));
  const excerpt = readResource({ ...file, type: 'resource', labels: [], line: 1 }, module);

  return [...excerpt.input.env.length > 0 ? [excerpt] : [], ...resources.map((resource) => readResource(resource, module))];
}

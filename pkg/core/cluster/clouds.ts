import { asText } from '../model/narrow';

export const METADATA_ADDRESS = '169.254.169.254';

/** Cloud provider and node driver names, with the address of that cloud's metadata service. */
const METADATA_SERVICES: [RegExp, string][] = [
  [/^(?:aws|amazon|ec2|eks|azure|aks|gcp|gce|gke|google|openstack|digitalocean|linode|oci|oracle|hetzner|hcloud)/, METADATA_ADDRESS],
  [/^(?:alibaba|alicloud|aliyun)/, '100.100.100.200'],
];

/** Registries on the internet, which a proxied cluster is meant to reach through its proxy. */
const PUBLIC_REGISTRIES = [
  'docker.io',
  'docker.com',
  'quay.io',
  'ghcr.io',
  'gcr.io',
  'k8s.io',
  'pkg.dev',
  'ecr.aws',
  'nvcr.io',
  'rancher.io',
  'rancher.com',
  'suse.com',
  'opensuse.org',
  'redhat.io',
  'redhat.com',
  'mcr.microsoft.com',
  'registry.gitlab.com',
  'docker.elastic.co',
  'cgr.dev',
];

export function metadataAddress(cloudProvider: unknown): string | undefined {
  const name = asText(cloudProvider).trim().toLowerCase().replace(/^external-/, '');

  return METADATA_SERVICES.find(([names]) => names.test(name))?.[1];
}

export function isPublicRegistry(host: string): boolean {
  return PUBLIC_REGISTRIES.some((domain) => `.${ host }`.endsWith(`.${ domain }`));
}

export interface ObjectMetadata {
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  managedFields?: { manager?: string }[];
}

const MANAGED_BY = 'app.kubernetes.io/managed-by';

type Sign = (metadata: Required<ObjectMetadata>) => unknown;

/** In order: Fleet, Flux and Argo CD deploy through Helm, and so leave its marks too. */
const SIGNS: [tool: string, sign: Sign][] = [
  // Rancher's own controllers apply objects with an id as well, but they also name an owner.
  ['Fleet', ({ annotations }) => annotations['objectset.rio.cattle.io/id'] && !annotations['objectset.rio.cattle.io/owner-gvk']],
  ['Argo CD', ({ annotations, labels }) => annotations['argocd.argoproj.io/tracking-id'] || labels['argocd.argoproj.io/instance']],
  ['Flux', ({ labels }) => labels['kustomize.toolkit.fluxcd.io/name'] || labels['helm.toolkit.fluxcd.io/name']],
  ['Helm', ({ annotations }) => annotations['meta.helm.sh/release-name']],
  // Only its Kubernetes providers leave this mark. The rancher2 provider leaves none.
  ['Terraform', ({ managedFields }) => managedFields.some(({ manager = '' }) => /terraform/i.test(manager))],
  ['kubectl apply', ({ annotations, labels }) => annotations['kubectl.kubernetes.io/last-applied-configuration'] && !labels[MANAGED_BY]],
];

/** The tool that may revert an edit made in Rancher. The dashboard loads its objects without `managedFields`. */
export function managingTool({ labels, annotations, managedFields }: ObjectMetadata = {}): string | undefined {
  const metadata = { labels: labels ?? {}, annotations: annotations ?? {}, managedFields: managedFields ?? [] };

  return SIGNS.find(([, sign]) => sign(metadata))?.[0] ?? metadata.labels[MANAGED_BY];
}

export interface ResourceAddress {
  /** The management cluster's name, or `local`. */
  clusterId: string;
  apiVersion: string;
  kind: string;
  namespace?: string;
  name: string;
}

/** Products that show these groups' objects to users who may not open the local cluster. */
const PRODUCT_BY_GROUP: Record<string, string> = {
  'fleet.cattle.io': 'fleet',
  'cluster.x-k8s.io': 'manager',
  'provisioning.cattle.io': 'manager',
  'management.cattle.io': 'manager',
};

/** The dashboard's route to an object's own page. */
export function resourceRoute({ clusterId, apiVersion, kind, namespace, name }: ResourceAddress): string {
  const group = apiVersion.includes('/') ? apiVersion.split('/')[0] ?? '' : '';
  const type = [group, kind.toLowerCase()].filter(Boolean).join('.');
  const product = kind === 'Setting' ? 'settings' : PRODUCT_BY_GROUP[group];
  const parts = [product ? '_' : clusterId, product ?? 'explorer', type, namespace ?? '', name];

  return `/c/${ parts.filter(Boolean).map(encodeURIComponent).join('/') }`;
}

import type { KubeObject } from '../../../../sandbox/store/types';
import type { User } from './api-server';

const RBAC = 'rbac.authorization.k8s.io';

/** The objects that give a user some rights, in one namespace or everywhere. */
export function grant(user: User, name: string, rules: object[], namespace?: string): KubeObject[] {
  const role = namespace ? 'Role' : 'ClusterRole';
  const common = { apiVersion: `${ RBAC }/v1`, metadata: { name, namespace } };

  return [
    { ...common, kind: role, rules },
    { ...common, kind: `${ role }Binding`, roleRef: { apiGroup: RBAC, kind: role, name }, subjects: [{ apiGroup: RBAC, kind: 'User', name: user }] },
  ];
}

export const read = (apiGroups: string[], resources: string[]) => ({ apiGroups, resources, verbs: ['get', 'list', 'watch'] });

/** What Rancher's built-in roles come to in a downstream cluster, for the kinds that we read. */
export const RANCHER_ROLES: KubeObject[] = [
  ...grant('owner', 'cluster-owner', [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }]),
  ...grant('member', 'cluster-member', [read([''], ['nodes'])]),
  ...grant('read-only', 'project-read-only', [read(['', 'apps', 'batch'], ['pods', 'deployments', 'statefulsets', 'daemonsets', 'jobs'])], 'team'),
];

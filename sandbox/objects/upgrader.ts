// Follows pkg/controllers/capr/managesystemagent in rancher/rancher, and the Jobs of system-upgrade-controller.
import type { Host } from '../clusters/host';
import type { SimulatedCluster } from '../clusters/simulated-cluster';
import type { EnvVar, KubeObject } from '../store/types';
import { condition, digest, ownerReference } from './metadata';
import { omitEmptyValues } from './pod';
import type { Workload } from './workloads';

const PLAN_NAMES = { linux: 'system-agent-upgrader', windows: 'system-agent-upgrader-windows' };

const IMAGES = { linux: 'rancher/system-agent', windows: 'rancher/wins' };
const VERSION = 'v0.15.0-suc';
const ENV_FROM = [{ secretRef: { name: 'stv-aggregation' } }];

export interface Upgrade {
  os: Host['os'];
  envs: EnvVar[];
  hash: string;
}

export function upgradeFor(cluster: SimulatedCluster, os: Host['os']): Upgrade {
  const envs = omitEmptyValues(cluster.agentEnv());

  return { os, envs, hash: digest([os, VERSION, envs], 56) };
}

export const planLabel = (os: Host['os']): string => `plan.upgrade.cattle.io/${ PLAN_NAMES[os] }`;

export function plan(cluster: SimulatedCluster, { os, envs, hash }: Upgrade, applying: string[], complete: boolean): KubeObject {
  return {
    apiVersion: 'upgrade.cattle.io/v1',
    kind: 'Plan',
    metadata: { name: PLAN_NAMES[os], namespace: 'cattle-system', annotations: { 'upgrade.cattle.io/digest': 'spec.upgrade.envs,spec.upgrade.envFrom' } },
    spec: {
      concurrency: 10,
      nodeSelector: { matchExpressions: [{ key: 'kubernetes.io/os', operator: 'In', values: [os] }] },
      secrets: [{ name: 'stv-aggregation' }],
      serviceAccountName: PLAN_NAMES.linux,
      tolerations: [{ operator: 'Exists' }],
      upgrade: { image: cluster.image(IMAGES[os]), envs, envFrom: ENV_FROM },
      version: VERSION,
    },
    status: {
      latestHash: hash,
      latestVersion: VERSION,
      ...(applying.length && { applying }),
      conditions: [condition('LatestResolved', true, 'Version'), condition('Complete', complete, complete ? 'Complete' : 'SyncJob')],
    },
  };
}

export function upgraderJob(cluster: SimulatedCluster, { os, envs, hash }: Upgrade, host: Host): Workload {
  const fullName = `apply-${ PLAN_NAMES[os] }-on-${ host.name }-with-${ hash }`;
  const fromField = (name: string, fieldPath: string): EnvVar => ({ name, valueFrom: { fieldRef: { apiVersion: 'v1', fieldPath } } });
  const env = [
    fromField('SYSTEM_UPGRADE_NODE_NAME', 'spec.nodeName'),
    fromField('SYSTEM_UPGRADE_POD_NAME', 'metadata.name'),
    fromField('SYSTEM_UPGRADE_POD_UID', 'metadata.uid'),
    { name: 'SYSTEM_UPGRADE_PLAN_NAME', value: PLAN_NAMES[os] },
    { name: 'SYSTEM_UPGRADE_PLAN_LATEST_HASH', value: hash },
    { name: 'SYSTEM_UPGRADE_PLAN_LATEST_VERSION', value: VERSION },
    ...envs,
  ];
  const onThisNode = { nodeSelectorTerms: [{ matchExpressions: [{ key: 'kubernetes.io/hostname', operator: 'In', values: [host.name] }] }] };

  return {
    metadata: {
      name: `${ fullName.slice(0, 57).replace(/-$/, '') }-${ digest(fullName, 5) }`,
      namespace: 'cattle-system',
      annotations: { 'upgrade.cattle.io/ttl-seconds-after-finished': '900' },
      ownerReferences: [ownerReference('upgrade.cattle.io/v1', 'Plan', PLAN_NAMES[os])],
    },
    labels: {
      [planLabel(os)]: hash,
      'upgrade.cattle.io/controller': 'system-upgrade-controller',
      'upgrade.cattle.io/node': host.name,
      'upgrade.cattle.io/plan': PLAN_NAMES[os],
      'upgrade.cattle.io/version': VERSION,
    },
    spec: {
      affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: onThisNode } },
      containers: [{ name: 'upgrade', image: cluster.image(`${ IMAGES[os] }:${ VERSION }`), env, envFrom: ENV_FROM, volumeMounts: [{ name: 'host-root', mountPath: '/host' }] }],
      hostNetwork: true,
      hostPID: true,
      serviceAccountName: PLAN_NAMES.linux,
      tolerations: [{ operator: 'Exists' }],
      volumes: [{ name: 'host-root', hostPath: { path: '/', type: 'Directory' } }],
    },
  };
}

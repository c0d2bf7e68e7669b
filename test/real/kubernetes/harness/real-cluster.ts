import type { Sandbox } from '../../../../sandbox/start-sandbox';
import type { ApiServer } from './api-server';
import { loadObjects } from './load-objects';
import { RANCHER_ROLES } from './rancher-roles';

/** Copies a sandbox cluster's objects to a real server, with Rancher's roles. */
export function copyCluster(sandbox: Sandbox, name: string, server: ApiServer): Promise<void> {
  return loadObjects(server, [...sandbox.cluster(name).store.all(), ...RANCHER_ROLES]);
}

/** Lets the real server answer for the cluster under /k8s/clusters/ID, as the sandbox's current role. */
export function putBehind(sandbox: Sandbox, name: string, { url, ca, tokens }: ApiServer): void {
  sandbox.cluster(name).useApiServer({ url, ca, tokens });
}

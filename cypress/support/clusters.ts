import { deleteIfPresent, rancherRequest, uniqueName, waitForRancher } from './rancher-api';

export const CLUSTERS = '/v1/provisioning.cattle.io.clusters';

export type RegistrationToken = Record<'token' | 'nodeCommand' | 'insecureNodeCommand' | 'windowsNodeCommand' | 'insecureWindowsNodeCommand', string>;

interface Cluster {
  status?: { clusterName?: string };
}

const clusterPath = (name: string): string => `${ CLUSTERS }/fleet-default/${ name }`;

/** Returns a cluster name for a spec, and deletes that cluster after it. */
export function useClusterName(subject: string): string {
  const name = uniqueName(subject);

  after(() => {
    cy.login();
    deleteIfPresent(clusterPath(name));
  });

  return name;
}

/** Creates a custom RKE2 cluster. No node joins it, so nothing ever connects to its proxy. */
export function createCluster(name: string, agentEnvVars: { name: string; value: string }[]): void {
  cy.login();
  rancherRequest<{ data: { id: string }[] }>('GET', '/v1-rke2-release/releases').then(({ body }) => {
    const spec = { kubernetesVersion: body.data.at(-1)?.id, rkeConfig: { machineGlobalConfig: { cni: 'calico' } }, agentEnvVars };

    rancherRequest('POST', CLUSTERS, { body: { type: 'provisioning.cattle.io.cluster', metadata: { namespace: 'fleet-default', name }, spec } });
  });
  waitForRancher<Cluster>(clusterPath(name), ({ body }) => !!body.status?.clusterName);
}

/** The cluster's token, once Rancher has written its commands with the proxy variables. */
export function registrationToken(name: string): Cypress.Chainable<RegistrationToken> {
  return rancherRequest<Cluster>('GET', clusterPath(name)).then(({ body }) => {
    const tokens = `/v3/clusterregistrationtokens?clusterId=${ body.status?.clusterName }`;

    waitForRancher<{ data?: Partial<RegistrationToken>[] }>(tokens, (reply) => !!reply.body.data?.[0]?.nodeCommand?.includes('_PROXY='));

    return rancherRequest<{ data: RegistrationToken[] }>('GET', tokens).its('body.data.0');
  });
}

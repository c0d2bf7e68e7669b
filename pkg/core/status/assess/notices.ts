import { at } from '../../model/narrow';
import { AGENT_NOT_CHECKED_IN } from './nodes/machine-status';
import type { Scene } from './scene';
import type { Notice, PropagationInput, Row } from './types';
import { hasProxy, proxyValues } from './values/resolve-env';
import { rancherContainer } from './workloads/rancher-server';

interface Situation {
  scene: Scene;
  input: PropagationInput;
  nodes: Row[];
  workloads: Row[];
}

interface NoticeRule extends Omit<Notice, 'message'> {
  /** The message, when the notice applies. */
  when: (situation: Situation) => string | false | undefined;
}

function nodeDriverNotice({ scene: { cluster, local } }: Situation): string | false {
  const isRke1 = Boolean(at(cluster.management, 'spec', 'rancherKubernetesEngineConfig'));
  const server = rancherContainer(local);
  const isServerDirect = server && !server.envFrom && !hasProxy(proxyValues(server.env));
  const ports = isRke1
    ? 'CONNECT to new machines on ports 22 (SSH) and 2376 (Docker)'
    : 'CONNECT to new machines on port 22 if the driver does not take user-data. Port 2376 is for RKE1 only';

  return (cluster.nodeDrivers.length > 0 || isRke1) && !isServerDirect
    && `Node drivers run on the Rancher server, so the server's proxy applies to them, not the cluster's. It must allow the provider's API, and ${ ports }.`;
}

function fleetProxyNotice({ scene }: Situation): string | false {
  const server = proxyValues(rancherContainer(scene.local)?.env ?? []);

  return hasProxy(server) && !server.has('HTTP_PROXY')
    && 'The Rancher server has a proxy but no upper-case HTTP_PROXY. Fleet takes only that one, so it reaches Git and Helm hosts directly.';
}

function localScopeNotice({ scene, input, workloads }: Situation): string | false {
  const isNamed = input.unread?.length;

  return scene.cluster.kind !== 'local' && (!input.local || !isNamed) && !workloads.some(({ side }) => side === 'local')
    && `The local cluster's workloads were not given, so the Rancher server${ scene.machines.length ? '' : ', Machines' } and Fleet's git Jobs are not covered.`;
}

const RULES: NoticeRule[] = [
  {
    code: 'wanted-unknown',
    severity: 'warning',
    when: ({ scene }) => scene.spec.instead?.reason,
  },
  {
    code: 'objects-without-kind',
    severity: 'warning',
    when: ({ scene }) => scene.downstream.withoutKind + scene.local.withoutKind > 0
      && 'Some objects have no kind, or a misspelt one, so they were not judged. Give each its apiVersion and kind, or leave them in the list that they came in.',
  },
  {
    code: 'nothing-seen',
    severity: 'warning',
    when: ({ scene: { cluster }, workloads }) => cluster.kind !== 'provisioned'
      && !workloads.some(({ side, evidence }) => evidence.length && side === (cluster.kind === 'local' ? 'local' : 'downstream'))
      && 'None of Rancher\'s workloads was seen in this cluster.',
  },
  {
    code: 'no-nodes',
    severity: 'warning',
    when: ({ scene, nodes }) => scene.cluster.kind === 'provisioned' && !nodes.length
      && 'No node or machine was seen. If a registration command has been run, it never reached Rancher.',
  },
  {
    code: 'update-failed',
    severity: 'warning',
    when: ({ scene }) => scene.delivery.nodePlans === 'failed' && `Rancher's update of this cluster failed. ${ scene.mask(scene.delivery.message) }`.trim(),
  },
  {
    code: 'machine-not-seen',
    severity: 'warning',
    when: ({ scene }) => !scene.machines.length && AGENT_NOT_CHECKED_IN.test(scene.delivery.message)
      && `Rancher is waiting for a machine that was not seen. It reports: ${ scene.mask(scene.delivery.message) }`,
  },
  { code: 'node-driver', severity: 'info', when: nodeDriverNotice },
  { code: 'fleet-without-proxy', severity: 'info', when: fleetProxyNotice },
  {
    code: 'nodes-not-managed',
    severity: 'info',
    when: ({ scene }) => scene.cluster.kind === 'registered' && scene.spec.wanted.some(hasProxy)
      && 'In this cluster the values reach Rancher\'s agents only. The proxy that nodes use to pull images is set on each host.',
  },
  { code: 'local-not-given', severity: 'info', when: localScopeNotice },
];

/** What holds for the cluster as a whole. */
export function noticesFor(situation: Situation): Notice[] {
  return RULES.flatMap(({ code, severity, when }) => {
    const message = when(situation);

    return message ? [{ code, severity, message }] : [];
  });
}

import { isServer, isWindows } from '../../../cluster/node-summary';
import { distributionOf } from '../../../model/distribution';
import { memoize } from '../../../model/collections';
import { allOf } from '../inventory';
import { asText, at } from '../../../model/narrow';
import type { SlimObject } from '../objects';
import type { Scene } from '../scene';
import { isSettled } from '../states';
import { hasProxy, isNodeVariable, onlyNames } from '../values/resolve-env';
import { agentRoutes, findUpgraderPlan } from './agent-route';
import type { Host } from './host-files';
import { hasSignOfLeftovers, likelyLeftBehind } from './leftovers';
import type { MachineStatus } from './machine-status';
import { NO_PROXY_WANTED, NOT_MANAGED, WINDOWS, type Route } from './route';
import { nodePlanProgress, seenServiceRoutes, unseenServiceRoute } from './service-route';
import { hasServerPods, staticPodsOf } from './static-pods';

export interface Routes {
  agent: Route;
  service: Route;
}

/** Chooses, for each node, the evidence that can speak for its two routes. */
export function nodeRoutes(scene: Scene): (node: SlimObject, machine: MachineStatus) => Routes {
  const { cluster, spec } = scene;
  const [wanted = new Map()] = spec.wanted;
  const firstNode = allOf(scene.downstream, 'Node')[0];
  const distribution = cluster.distribution ?? distributionOf({ kubernetesVersion: firstNode?.status.nodeInfo?.kubeletVersion });
  const agentWants = hasProxy(onlyNames(wanted, isNodeVariable));
  // Only the K3s installer stores CONTAINERD_ variables.
  const serviceWants = agentWants || (distribution === 'k3s' && hasProxy(onlyNames(wanted, (name) => name.startsWith('CONTAINERD_'))));
  const suspectsLeftovers = hasSignOfLeftovers(scene);

  const dataDirectory = asText(at(cluster.provisioning, 'spec', 'rkeConfig', 'dataDirectories', 'k8sDistro'));
  const hostOf = memoize((server: boolean): Host => ({ distribution, isServer: server, dataDirectory }));
  const leftBehind = memoize(likelyLeftBehind);
  const agentRoute = agentRoutes(scene);
  const seenServiceRoute = seenServiceRoutes(scene);
  const importedHasAgent = cluster.kind === 'registered' && agentWants && Boolean(findUpgraderPlan(scene));

  return (node, machine) => {
    if (cluster.kind !== 'provisioned') {
      return { agent: importedHasAgent && !isWindows(node) ? agentRoute(node) : NOT_MANAGED, service: NOT_MANAGED };
    }
    if (spec.instead) {
      return { agent: { judgement: spec.instead }, service: { judgement: spec.instead } };
    }

    const host = hostOf(isServer(node) || hasServerPods(scene, node.metadata.name));
    const noneWanted = suspectsLeftovers ? leftBehind(host) : NO_PROXY_WANTED;

    if (isWindows(node)) {
      const route = agentWants || suspectsLeftovers ? WINDOWS : NO_PROXY_WANTED;

      return { agent: route, service: route };
    }

    const pods = staticPodsOf(scene, node.metadata.name);
    const progress = nodePlanProgress(scene, machine);
    const agent = agentWants ? agentRoute(node) : NO_PROXY_WANTED;
    const agentKeepingLeftovers = isSettled(agent.judgement.state) ? leftBehind(host) : agent;

    if (!pods.length) {
      const unseen = suspectsLeftovers && progress === 'done' ? leftBehind(host) : unseenServiceRoute(progress);

      return { agent: suspectsLeftovers ? agentKeepingLeftovers : agent, service: serviceWants ? unseen : noneWanted };
    }

    const service = seenServiceRoute(pods, host, progress);

    // The service inherits the system agent's variables, so the two keep a leftover together.
    return { agent: service.judgement.code === 'left-behind' ? agentKeepingLeftovers : agent, service };
  };
}

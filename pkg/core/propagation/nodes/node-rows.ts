import { eachInSteps, type Steps } from '../collections';
import { allOf } from '../inventory';
import { conditionOf, MACHINE_ANNOTATION, type SlimObject } from '../objects';
import { createRow, refTo } from '../row';
import type { Scene } from '../scene';
import { worstOf } from '../states';
import type { Health, Judgement, Row } from '../types';
import { judgeMachine, machineHealth, machineStatus } from './machine-status';
import { isServer, isWindows, nodeRoutes } from './node-routes';

const NOT_READY: Health = {
  code: 'not-ready',
  severity: 'warning',
  label: 'Not ready',
  message: 'The node is not Ready. While it is cut off from Rancher, new values can only be set on the host.',
  causes: [],
};

const NODE_NOT_SEEN = { code: 'node-not-seen', reason: 'The machine has joined, but its Node was not read.' };

function roleOf(node: SlimObject): string {
  if (isWindows(node)) {
    return 'Windows node';
  }

  return isServer(node) ? 'Server node' : 'Worker node';
}

function nodeRow(node: SlimObject, machine: SlimObject | undefined, routesOf: ReturnType<typeof nodeRoutes>, scene: Scene): Row {
  const status = machineStatus(machine);
  const { agent, service } = routesOf(node, status);
  const isReady = (conditionOf(node, 'Ready')?.status ?? 'True') === 'True';

  return createRow({
    side: 'downstream',
    kind: 'Node',
    name: node.metadata.name,
    role: roleOf(node),
    comparedWith: scene.spec.label,
    routes: { agent: agent.judgement, service: service.judgement },
    containers: service.containers,
    evidence: [refTo(node, 'downstream')].concat(service.evidence ?? [], agent.evidence ?? [], machine ? refTo(machine, 'local') : []),
    health: machineHealth(status, true, scene).concat(agent.health ?? [], service.health ?? [], isReady ? [] : NOT_READY),
  }, worstOf([service.judgement, agent.judgement]) as Judgement);
}

/** A machine that has joined keeps its Node's identity, so its row stays the same row when the cluster comes back. */
function machineRow(machine: SlimObject, scene: Scene): Row {
  const nodeName = machine.status.nodeRef?.name;
  const status = machineStatus(machine);
  const judgement = judgeMachine(status, nodeName ? NODE_NOT_SEEN : undefined);

  return createRow({
    side: nodeName ? 'downstream' : 'local',
    kind: nodeName ? 'Node' : 'Machine',
    namespace: nodeName ? undefined : machine.metadata.namespace,
    name: nodeName || machine.metadata.name,
    role: nodeName ? 'Node' : 'Machine',
    comparedWith: scene.spec.label,
    routes: { agent: judgement, service: judgement },
    evidence: [refTo(machine, 'local')],
    health: machineHealth(status, Boolean(nodeName), scene),
  }, judgement);
}

/** A row for every Node, and for every Machine whose Node was not seen. */
export function* nodeRows(scene: Scene): Steps<Row[]> {
  const machinesByName = new Map(scene.machines.map((machine) => [machine.metadata.name, machine]));
  const machinesByNode = new Map(scene.machines.map((machine) => [machine.status.nodeRef?.name, machine]));
  const routesOf = nodeRoutes(scene);
  const rows = new Map<string, Row>();

  yield* eachInSteps(allOf(scene.downstream, 'Node'), (node) => {
    const machine = machinesByName.get(node.metadata.annotations[MACHINE_ANNOTATION] ?? '') ?? machinesByNode.get(node.metadata.name);

    machinesByName.delete(machine?.metadata.name ?? '');
    rows.set(node.metadata.name, nodeRow(node, machine, routesOf, scene));
  });
  yield* eachInSteps(machinesByName.values(), (machine) => {
    // A replaced machine may still name a Node that now belongs to its successor.
    const key = machine.status.nodeRef?.name || `machine/${ machine.metadata.name }`;

    if (!rows.has(key)) {
      rows.set(key, machineRow(machine, scene));
    }
  });

  return [...rows.values()];
}

import { NODE_LABELS } from '../../cluster/node-summary';
import { asText, at, count, fields, items, type Fields } from '../../model/narrow';
import { LABELS, MACHINE_ANNOTATION, type Condition, type SlimMetadata, type SlimObject, type WaitingContainer } from './objects';
import { slimEnv, slimPodSpec } from './slim-containers';

type Body = Pick<SlimObject, 'spec' | 'status' | 'value'>;

const KEPT_LABELS = new Set<string>([...Object.values(LABELS), ...NODE_LABELS]);
const KEPT_ANNOTATIONS = new Set([MACHINE_ANNOTATION]);
const KEPT_SETTINGS = ['server-url', 'system-default-registry', 'server-version'];
const FEWEST_RESTARTS_IN_LOOP = 2;
const NO_STRINGS = {};
const NO_OWNERS: SlimMetadata['ownerReferences'] = [];

const slimmed = new WeakSet<object>();

function pick(source: unknown, keys: Set<string>): Record<string, string> {
  const all = fields(source);
  let picked: Record<string, string> | undefined;

  for (const key in all) {
    if (keys.has(key) && all[key] !== undefined) {
      (picked ??= {})[key] = asText(all[key]);
    }
  }

  return picked ?? NO_STRINGS;
}

function slimMetadata(metadata: Fields): SlimMetadata {
  const owners = items(metadata.ownerReferences);

  return {
    name: asText(metadata.name),
    namespace: asText(metadata.namespace) || undefined,
    generation: count(metadata.generation),
    resourceVersion: count(metadata.resourceVersion),
    creationTimestamp: asText(metadata.creationTimestamp) || undefined,
    deletionTimestamp: asText(metadata.deletionTimestamp) || undefined,
    labels: pick(metadata.labels, KEPT_LABELS),
    annotations: pick(metadata.annotations, KEPT_ANNOTATIONS),
    ownerReferences: owners.length ? owners.map((owner) => ({ kind: asText(fields(owner).kind), name: asText(fields(owner).name) })) : NO_OWNERS,
  };
}

/** Unquoted in YAML, True and False are booleans. */
function conditionStatus(status: string): string {
  if (status === 'true') {
    return 'True';
  }

  return status === 'false' ? 'False' : status;
}

export function slimConditions(status: Fields, ...types: string[]): Condition[] {
  return items(status.conditions).map(fields).filter(({ type }) => types.includes(asText(type))).map((condition) => ({
    type: asText(condition.type),
    status: conditionStatus(asText(condition.status)),
    reason: asText(condition.reason),
    message: asText(condition.message),
    lastUpdateTime: asText(condition.lastUpdateTime ?? condition.lastHeartbeatTime) || undefined,
  }));
}

/** A crash-looping container also spends time as `terminated`, before the kubelet marks it as backing off. */
function waitingContainer(status: unknown): WaitingContainer | undefined {
  const { name, image, state, lastState, restartCount } = fields(status);
  const { waiting, terminated } = fields(state);
  const hasCrashedAgain = Boolean(count(fields(terminated).exitCode)) && (count(restartCount) ?? 0) >= FEWEST_RESTARTS_IN_LOOP;

  if (!waiting && !hasCrashedAgain) {
    return undefined;
  }

  return {
    name: asText(name),
    image: asText(image),
    state: { waiting: { reason: waiting ? asText(at(waiting, 'reason')) : 'CrashLoopBackOff', message: asText(at(waiting, 'message')) } },
    lastState: { terminated: { message: asText(at(terminated ?? at(lastState, 'terminated'), 'message')) } },
  };
}

function waitingContainers(status: Fields): WaitingContainer[] {
  return items(status.initContainerStatuses).concat(items(status.containerStatuses)).map(waitingContainer).filter((container) => container !== undefined);
}

function controller(spec: Fields, status: Fields): Body {
  return {
    spec: { template: { spec: slimPodSpec(fields(spec.template).spec) }, replicas: count(spec.replicas), paused: spec.paused === true },
    status: {
      conditions: slimConditions(status, 'Available', 'Progressing'),
      observedGeneration: count(status.observedGeneration),
      replicas: count(status.replicas),
      updatedReplicas: count(status.updatedReplicas),
    },
  };
}

const BODIES = new Map<string, (spec: Fields, status: Fields, whole: Fields) => Body>(Object.entries({
  Deployment: controller,
  StatefulSet: controller,
  Node: (_: Fields, status: Fields) => ({
    spec: {},
    status: {
      conditions: slimConditions(status, 'Ready'),
      addresses: items(status.addresses).map(fields).map(({ type, address }) => ({ type: asText(type), address: asText(address) })),
      nodeInfo: { operatingSystem: asText(fields(status.nodeInfo).operatingSystem), kubeletVersion: asText(fields(status.nodeInfo).kubeletVersion) },
    },
  }),
  Pod: (spec: Fields, status: Fields) => ({
    spec: { nodeName: asText(spec.nodeName), ...slimPodSpec(spec) },
    status: { phase: asText(status.phase), containerStatuses: waitingContainers(status) },
  }),
  Job: (spec: Fields, status: Fields) => ({
    spec: { template: { spec: slimPodSpec(fields(spec.template).spec) } },
    status: {
      conditions: slimConditions(status, 'Complete', 'Failed'),
      active: count(status.active),
      succeeded: count(status.succeeded),
      failed: count(status.failed),
      completionTime: asText(status.completionTime) || undefined,
    },
  }),
  Plan: (spec: Fields, status: Fields) => ({
    spec: { upgrade: { envs: slimEnv(fields(spec.upgrade).envs) } },
    status: { latestHash: asText(status.latestHash), conditions: slimConditions(status, 'LatestResolved', 'Validated', 'Complete') },
  }),
  Machine: (spec: Fields, status: Fields) => ({
    spec: { clusterName: asText(spec.clusterName) },
    status: { nodeRef: { name: asText(fields(status.nodeRef).name) }, conditions: slimConditions(status, 'Reconciled', 'PlanApplied', 'InfrastructureReady') },
  }),
  Cluster: (spec: Fields) => ({ spec: { agentEnvVars: slimEnv(spec.agentEnvVars) }, status: {} }),
  Setting: (_: Fields, __: Fields, whole: Fields) => ({
    spec: {},
    status: {},
    value: KEPT_SETTINGS.includes(asText(at(whole, 'metadata', 'name'))) ? asText(whole.value) || asText(whole.default) : '',
  }),
}));

/** Like `slimObject`, for one-off use: the result is not remembered. */
export function narrowObject(object: unknown): SlimObject {
  const whole = fields(object);

  if (slimmed.has(whole)) {
    return whole as unknown as SlimObject;
  }

  const kind = asText(whole.kind);
  const body = BODIES.get(kind)?.(fields(whole.spec), fields(whole.status), whole);

  return {
    apiVersion: asText(whole.apiVersion),
    kind,
    metadata: slimMetadata(fields(whole.metadata)),
    spec: body?.spec ?? {},
    status: body?.status ?? {},
    value: body?.value,
  };
}

/**
 * A small plain object that assesses as the given one does, for `downstream` and `local`. Set `apiVersion` and `kind` first:
 * the items of a raw list lack them. It may hold proxy passwords. Slim objects share parts, so never change one.
 */
export function slimObject(object: unknown): SlimObject {
  const slim = narrowObject(object);

  slimmed.add(slim);

  return slim;
}

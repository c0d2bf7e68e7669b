import { isAgentUnderWay, isAnyUnderWay } from '../delivery';
import { isFromEarlierPlan, UPGRADER_PLAN } from '../nodes/agent-route';
import { LABELS, type SlimObject } from '../objects';
import type { Scene } from '../scene';
import type { Side } from '../types';
import { hasProxy, proxyValues } from '../values/resolve-env';
import { isOwnMachineJob } from './machine-jobs';
import { isRancherServer } from './rancher-server';
import { wasClusterAgentJustDeployed } from './running-pods';
import * as truths from './truths';

export interface WorkloadKind {
  role: string;
  side: Side;
  kinds: string[];
  /** Absent: any. */
  namespace?: string;
  matches: (object: SlimObject, scene: Scene) => boolean;
  truth: truths.TruthOf;
  /** The only container that gets the values, where the workload has one of this name. */
  onlyContainer?: string;
  neverContainers?: string[];
  /** Its `envFrom` is Rancher's own, and holds no proxy. */
  ignoresEnvFrom?: boolean;
  /** Whether Rancher is replacing this object's values now. */
  isUnderWay?: (scene: Scene, object: SlimObject) => boolean;
  /** Every downstream cluster has a Deployment of this name, so not seeing it is a gap. */
  expectedName?: string;
  /** It needs no proxy, but the delivery of one depends on it. */
  delivers?: boolean;
  /** What to do when its values are wrong. */
  nextStep?: string;
}

const named = (pattern: RegExp) => ({ metadata }: SlimObject): boolean => pattern.test(metadata.name);
const labelled = (label: string) => ({ metadata }: SlimObject): boolean => metadata.labels[label] !== undefined;

const isGitJob = ({ metadata, spec }: SlimObject): boolean => metadata.ownerReferences.some(({ kind }) => kind === 'GitRepo' || kind === 'GitJob')
  || Boolean(spec.template?.spec.initContainers.some(({ name }) => name === 'gitcloner-initializer'));
const isUpgrader = (name: string | undefined): boolean => name === UPGRADER_PLAN || name === `${ UPGRADER_PLAN }-windows`;
const isLocalFleetAgent = (object: SlimObject, scene: Scene): boolean => object.metadata.name === 'fleet-agent'
  && (scene.cluster.kind === 'local' || Boolean(truths.localClusterOf(scene)) || !object.spec.template?.spec.containers.some(({ env }) => hasProxy(proxyValues(env))));
const anyUpdate = ({ delivery }: Scene): boolean => isAnyUnderWay(delivery);

const CONTROLLERS = ['Deployment', 'StatefulSet'];
const FLEET_CHART = 'Rancher sets these from its own HTTP_PROXY and NO_PROXY when it starts. Restart Rancher, and check that the fleet chart in the local cluster is not overridden.';

/** Rancher's workloads. The first row that matches an object decides; an object that matches none is not Rancher's to configure. */
export const WORKLOAD_KINDS: WorkloadKind[] = [
  {
    role: 'Cluster agent',
    side: 'downstream',
    kinds: ['Deployment'],
    namespace: 'cattle-system',
    matches: named(/^cattle-cluster-agent$/),
    truth: truths.clusterSpec,
    onlyContainer: 'cluster-register',
    neverContainers: ['rancher-charts-copy'],
    expectedName: 'cattle-cluster-agent',
    isUnderWay: ({ delivery }) => isAgentUnderWay(delivery),
    nextStep: 'Redeploy the agent: annotate the management cluster with io.cattle.agent.force.deploy=true, or, if it is cut off from Rancher, apply its import manifest again.',
  },
  {
    role: 'Fleet agent',
    side: 'downstream',
    kinds: CONTROLLERS,
    namespace: 'cattle-fleet-system',
    matches: named(/^fleet-agent$/),
    truth: truths.clusterSpec,
    expectedName: 'fleet-agent',
    isUnderWay: (scene) => anyUpdate(scene) || wasClusterAgentJustDeployed(scene),
    nextStep: 'Redeploy the agent: in Continuous Delivery, open Clusters and choose Force Update.',
  },
  {
    role: 'Upgrader Plan',
    side: 'downstream',
    kinds: ['Plan'],
    namespace: 'cattle-system',
    matches: ({ metadata }) => isUpgrader(metadata.name),
    truth: truths.clusterSpec,
    isUnderWay: anyUpdate,
    nextStep: 'Rancher rewrites the Plan only while the cluster is connected. If it is, read the Rancher server\'s log for managesystemagent.',
  },
  {
    role: 'Upgrader Job',
    side: 'downstream',
    kinds: ['Job'],
    namespace: 'cattle-system',
    matches: ({ metadata }) => isUpgrader(metadata.labels[LABELS.plan]),
    truth: truths.clusterSpec,
    onlyContainer: 'upgrade',
    neverContainers: ['prepare', 'cordon', 'drain'],
    ignoresEnvFrom: true,
    isUnderWay: (scene, job) => anyUpdate(scene) || isFromEarlierPlan(job, scene),
    nextStep: 'Check the upgrader Plan\'s row, then delete this Job to have it made again.',
  },
  {
    role: 'Helm Job',
    side: 'downstream',
    kinds: ['Job'],
    matches: (job) => labelled(LABELS.helmChart)(job) || named(/^helm-(?:install|delete)-/)(job),
    truth: truths.anyServerNode,
    onlyContainer: 'helm',
    isUnderWay: ({ delivery }) => delivery.nodePlans === 'under-way',
    nextStep: 'It copied the variables of the server that made it. Check the server nodes, then delete this Job to have it made again.',
  },
  {
    role: 'Upgrade controller',
    side: 'downstream',
    kinds: ['Deployment'],
    namespace: 'cattle-system',
    matches: named(/^system-upgrade-controller$/),
    truth: truths.nothing,
    delivers: true,
  },
  {
    role: 'Helm operation',
    side: 'downstream',
    kinds: ['Pod'],
    namespace: 'cattle-system',
    matches: named(/^helm-operation-/),
    truth: truths.nothing,
  },
  {
    role: 'Cleanup Job',
    side: 'downstream',
    kinds: ['Job'],
    namespace: 'default',
    matches: named(/^cattle-cleanup-/),
    truth: truths.nothing,
  },
  {
    role: 'Rancher server',
    side: 'local',
    kinds: ['Deployment'],
    namespace: 'cattle-system',
    matches: isRancherServer,
    truth: truths.serverItself,
    onlyContainer: 'rancher',
    neverContainers: ['rancher-audit-log', 'rancher-charts-copy'],
    nextStep: 'Restart the Deployment.',
  },
  {
    role: 'Fleet controller',
    side: 'local',
    kinds: ['Deployment'],
    namespace: 'cattle-fleet-system',
    matches: named(/^(?:fleet-controller|gitjob|helmops)(?:-shard-.+)?$/),
    truth: truths.serverViaFleet,
    neverContainers: ['fleet-cleanup', 'fleet-agentmanagement'],
    nextStep: FLEET_CHART,
  },
  {
    role: 'Local Fleet agent',
    side: 'local',
    kinds: CONTROLLERS,
    namespace: 'cattle-fleet-local-system',
    matches: isLocalFleetAgent,
    truth: truths.localClusterSpec,
    nextStep: 'Redeploy the agent: in Continuous Delivery, open the local cluster and choose Force Update.',
  },
  {
    role: 'Hosted cluster operator',
    side: 'local',
    kinds: ['Deployment'],
    namespace: 'cattle-system',
    matches: named(/^(?:rancher-)?(?:aks|eks|gke)-(?:config-)?operator$/),
    truth: truths.serverViaChart,
    nextStep: 'Rancher sets these from its own variables when it installs the operator\'s chart. Restart Rancher.',
  },
  {
    role: 'Git Job',
    side: 'local',
    kinds: ['Job'],
    matches: isGitJob,
    truth: truths.gitjobController,
    nextStep: 'Force Update the GitRepo to make a new Job. If that one is no better, upgrade Rancher: Fleet 0.9.0 (Rancher 2.8.0 to 2.8.2) left the variables out.',
  },
  {
    role: 'Fleet housekeeping',
    side: 'local',
    kinds: ['Job'],
    namespace: 'cattle-fleet-system',
    matches: named(/^fleet-(?:cleanup|migrate)-/),
    truth: truths.nothing,
  },
  {
    role: 'Machine provisioning',
    side: 'local',
    kinds: ['Job'],
    matches: isOwnMachineJob,
    truth: truths.serverViaSecret,
  },
];

import { computed, reactive, watch } from 'vue';
import { blockingFindings, faultIdentity, storedFaults } from '~/pkg/core/edit/review/blocking-findings';
import { reviewChange, type ChangeReview } from '~/pkg/core/edit/review/review-change';
import { contextFromCluster } from '~/pkg/core/cluster/context-from-cluster';
import { withKnownFacts, type StatedFacts } from '~/pkg/core/cluster/known-facts';
import { checkConfig } from '~/pkg/core/check/check-config';
import type { ClusterContext } from '~/pkg/core/model/cluster-context';
import { envEntries, usesProxy } from '~/pkg/core/model/env';
import type { EnvVar, Finding } from '~/pkg/core/model/types';
import { useSettings } from '~/shell/settings';
import { useLookupsStore } from './lookups-store';

export interface FormSource {
  /** The cluster as it would be saved now, variables included. */
  edited(): object;
  /** The cluster as it is saved; absent for a new one. */
  stored(): object | undefined;
  clusterId(): string | undefined;
  write(env: EnvVar[]): void;
}

export interface ProxyForm {
  env: EnvVar[];
  stated: StatedFacts;
  readonly context: ClusterContext;
  readonly findings: Finding[];
  readonly blocking: Finding[];
  /** Covers the errors that were there when it was set, and no later ones. */
  saveAnyway: boolean;
  readonly holdsSave: boolean;
  readonly review: ChangeReview | undefined;
  readonly clusterId: string | undefined;
}

/** The state behind a proxy panel. It keeps no copy of the variables: they are read from the source and written to it. */
export function useProxyForm(source: FormSource): ProxyForm {
  const settings = useSettings();
  const lookups = useLookupsStore();
  const stated = reactive<StatedFacts>({ nodeRange: '', clusterCidr: '', serviceCidr: '', windowsNodes: false });
  const accepted = reactive(new Set<string>());

  const nodes = computed(() => lookups.nodes.state === 'read' ? lookups.nodes.value : undefined);
  const describe = (cluster: object): ClusterContext => withKnownFacts(contextFromCluster(cluster, settings.value), nodes.value, stated);
  const context = computed(() => describe(source.edited()));
  const storedInput = computed(() => {
    const stored = source.stored();

    return stored && describe(stored).input;
  });

  const findings = computed(() => checkConfig(context.value.input));
  const alreadyStored = computed(() => storedInput.value && storedFaults(storedInput.value));
  const blocking = computed(() => blockingFindings(findings.value, context.value.input, alreadyStored.value));
  const faults = computed(() => blocking.value.map((finding) => faultIdentity(finding, context.value.input)));
  const saveAnyway = computed({
    get: () => faults.value.every((fault) => accepted.has(fault)),
    set: (accept) => accept ? faults.value.forEach((fault) => accepted.add(fault)) : accepted.clear(),
  });

  // A cluster that never had a proxy and gets none costs no request.
  const needsNodes = computed(() => usesProxy(context.value.input.env) || usesProxy(storedInput.value?.env ?? []));

  watch(() => needsNodes.value && source.clusterId(), (clusterId, _, onCleanup) => {
    if (clusterId) {
      onCleanup(lookups.readNodes(clusterId));
    }
  }, { immediate: true });

  return reactive({
    env: computed({ get: () => envEntries(context.value.input.env), set: source.write }),
    stated,
    context,
    findings,
    blocking,
    saveAnyway,
    holdsSave: computed(() => !saveAnyway.value),
    review: computed(() => storedInput.value && reviewChange({
      before: storedInput.value,
      after: context.value.input,
      cluster: source.edited(),
      nodes: nodes.value,
    })),
    clusterId: computed(source.clusterId),
  });
}

import { memoize } from '../../../model/collections';
import { asText, at, fields, items } from '../../../model/narrow';
import type { SlimContainer, SlimEnvVar, SlimObject } from '../objects';
import { isLive } from '../pod-health';
import { compareText } from '../row';
import type { Scene } from '../scene';

/** The node's mirror pods that show its RKE2 service's values, in a fixed order. */
export function staticPodsOf(scene: Scene, node: string): SlimObject[] {
  return (scene.downstream.staticPodsByNode.get(node) ?? [])
    .filter((pod) => isLive(pod) && pod.spec.containers?.length)
    .sort((a, b) => compareText(a.metadata.name, b.metadata.name));
}

/** A worker's only static pod is kube-proxy. */
export function hasServerPods(scene: Scene, node: string): boolean {
  return Boolean(scene.downstream.staticPodsByNode.get(node)?.some(({ metadata }) => !metadata.name.startsWith('kube-proxy')));
}

/** RKE2 appends a component's `…-extra-env` to the service's variables. Those were asked for, and say nothing of the service. */
export function serviceEnvReader(scene: Scene): (container: SlimContainer) => SlimEnvVar[] {
  const rkeConfig = fields(at(scene.cluster.provisioning, 'spec', 'rkeConfig'));
  const configs = [rkeConfig.machineGlobalConfig, ...items(rkeConfig.machineSelectorConfig).map((selector) => at(selector, 'config'))].map(fields);

  return memoize(({ name, env }) => {
    const declared = configs.map((config) => config[`${ name }-extra-env`]).flatMap((value) => [value, ...items(value)]).map(asText);
    const positions = declared.map((assignment) => env.findLastIndex((variable) => `${ variable.name }=${ variable.value }` === assignment));

    return env.filter((_, position) => !positions.includes(position));
  });
}

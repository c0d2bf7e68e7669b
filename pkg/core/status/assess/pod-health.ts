import type { SlimObject, WaitingContainer } from './objects';
import { NO_HEALTH } from './row';
import type { Scene } from './scene';
import type { Health } from './types';

const PULL_FAILURES = ['ErrImagePull', 'ImagePullBackOff', 'InvalidImageName', 'ErrImageNeverPull', 'RegistryUnavailable'];
const START_FAILURES = ['CreateContainerConfigError', 'CreateContainerError', 'RunContainerError'];

/** A pod that has ended or is being deleted no longer uses its values. */
export function isLive({ metadata, status }: SlimObject): boolean {
  return !metadata.deletionTimestamp && status.phase !== 'Succeeded' && status.phase !== 'Failed';
}

function registryAdvice(image: string, { registry, mask }: Scene): string {
  if (!registry) {
    return registry === undefined ? '' : ' No system-default-registry is set.';
  }

  return image.startsWith(`${ registry.replace(/\/$/, '') }/`)
    ? ` That is the expected registry, ${ mask(registry) }.`
    : ` It should have come from the registry ${ mask(registry) }.`;
}

function containerHealth(container: WaitingContainer, pod: SlimObject, scene: Scene): Health | undefined {
  const { name, state: { waiting }, lastState } = container;

  if (waiting.reason === 'CrashLoopBackOff') {
    const lastWords = lastState?.terminated.message ?? '';

    return {
      code: 'crash-loop',
      severity: 'error',
      label: 'Crash-looping',
      message: `Container ${ name } keeps crashing (CrashLoopBackOff).${ lastWords && ` It last said: ${ scene.mask(lastWords) }` }`,
      causes: scene.explain(lastWords || `${ name } CrashLoopBackOff`),
    };
  }
  if (PULL_FAILURES.includes(waiting.reason)) {
    const declared = [...pod.spec.containers ?? [], ...pod.spec.initContainers ?? []].find((other) => other.name === name);
    const image = declared?.image || container.image;

    return {
      code: 'image-pull',
      severity: 'error',
      label: 'Image pull failed',
      message: `Container ${ name } cannot pull ${ scene.mask(image) || 'its image' } (${ waiting.reason }).${ registryAdvice(image, scene) }`,
      causes: scene.explain(waiting.message),
    };
  }

  return START_FAILURES.includes(waiting.reason)
    ? { code: 'cannot-start', severity: 'error', label: 'Cannot start', message: `Container ${ name } cannot start (${ waiting.reason }). ${ scene.mask(waiting.message) }`.trim(), causes: [] }
    : undefined;
}

/** What keeps these pods from running, each fault once. */
export function podHealth(pods: SlimObject[], scene: Scene): Health[] {
  let faults: Map<string, Health> | undefined;

  for (const pod of pods) {
    for (const container of pod.status.containerStatuses ?? []) {
      const health = isLive(pod) ? containerHealth(container, pod, scene) : undefined;

      if (health) {
        (faults ??= new Map()).set(health.message, health);
      }
    }
  }

  return faults ? [...faults.values()] : NO_HEALTH;
}

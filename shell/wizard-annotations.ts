import { watch } from 'vue';
import type { ClusterModel } from './cluster';

export function writeAnnotation({ metadata }: ClusterModel, key: string, value: string | undefined): void {
  if (metadata.annotations?.[key] === value) {
    return;
  }
  const others = Object.entries(metadata.annotations ?? {}).filter(([name]) => name !== key);

  metadata.annotations = Object.fromEntries(value === undefined ? others : [...others, [key, value]]);
}

/**
 * Returns the function that sets an annotation from our tab. The stock Labels & Annotations tab copies the annotations
 * when it mounts, and writes that copy back with each edit. What it would take away or turn back is set again.
 */
export function useAnnotationWriter(cluster: () => ClusterModel): (key: string, value: string | undefined) => void {
  const copied = { ...cluster().metadata.annotations };
  const written = new Map<string, string | undefined>();

  watch(() => cluster().metadata.annotations, (annotations) => {
    for (const [key, value] of written) {
      if (annotations?.[key] !== value && annotations?.[key] === copied[key]) {
        writeAnnotation(cluster(), key, value);
      }
    }
  });

  return (key, value) => {
    written.set(key, value);
    writeAnnotation(cluster(), key, value);
  };
}

import { asText } from './narrow';
import type { ProxyInput } from './types';

export function distributionOf({ kubernetesVersion }: Pick<ProxyInput, 'kubernetesVersion'>): 'rke2' | 'k3s' | undefined {
  return /[+-](rke2|k3s)/.exec(asText(kubernetesVersion))?.[1] as 'rke2' | 'k3s' | undefined;
}

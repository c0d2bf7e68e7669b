import path from 'node:path';
import type { ApiServer } from '../../kubernetes/harness/api-server';
import { flags, startDaemon } from '../../kubernetes/harness/daemon';

/** Starts the controllers that turn a Job into a pod, and delete both. Returns the function that stops them. */
export function startJobControllers(server: ApiServer): Promise<() => Promise<void>> {
  const args = flags({ kubeconfig: server.kubeconfig(), controllers: 'job,ttl-after-finished,garbagecollector', 'leader-elect': 'false', 'secure-port': 0 });

  return startDaemon(path.join(path.dirname(server.kubectl), 'kube-controller-manager'), args, server.folder, async () => true);
}

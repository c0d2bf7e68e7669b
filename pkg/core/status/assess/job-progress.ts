import { conditionOf, type SlimObject } from './objects';

/** `retrying`: an attempt failed and no other is running, but Kubernetes has not given up. */
export type JobProgress = 'running' | 'retrying' | 'complete' | 'failed';

export function jobProgress(job: SlimObject): JobProgress {
  const { active, succeeded, failed, completionTime } = job.status;

  if (conditionOf(job, 'Failed')?.status === 'True') {
    return 'failed';
  }
  if (conditionOf(job, 'Complete')?.status === 'True' || completionTime || (succeeded && !active)) {
    return 'complete';
  }

  return failed && !active ? 'retrying' : 'running';
}

export function createdAt({ metadata }: SlimObject): string {
  return metadata.creationTimestamp ?? '';
}

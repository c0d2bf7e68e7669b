import { sameVariables } from '~/pkg/core/edit/review/same-variables';
import { envEntries } from '~/pkg/core/model/env';
import type { EnvVar } from '~/pkg/core/model/types';
import { isRecord } from '~/pkg/core/model/narrow';
import { ApiError, failureOf } from './api-error';
import { rancher, type WritableConnection } from './connection';

export type SaveResult = { saved: true } | { saved: false; current: EnvVar[] };

/**
 * Writes a management cluster's variables, unless they are no longer the `expected` ones. Only Norman may write one,
 * and it overwrites without checking the resource version, so the check is ours and a short window remains.
 */
export async function saveVariables(clusterId: string, expected: EnvVar[], wanted: EnvVar[], connection: WritableConnection = rancher): Promise<SaveResult> {
  const path = `/v3/clusters/${ encodeURIComponent(clusterId) }`;
  const cluster = await connection.get(path, {});

  if (!isRecord(cluster) || cluster.id !== clusterId) {
    throw new ApiError(failureOf('unexpected-reply'));
  }
  const current = envEntries(Array.isArray(cluster.agentEnvVars) ? cluster.agentEnvVars : []);

  if (!sameVariables(current, expected)) {
    return { saved: false, current };
  }
  // Norman keeps the fields that are not sent, and validates all that are: an unrelated provider block could refuse the edit.
  const stored = await connection.send('PUT', path, { name: cluster.name, agentEnvVars: wanted });

  if (!isRecord(stored) || stored.id !== clusterId) {
    throw new ApiError(failureOf('unexpected-reply'));
  }

  return { saved: true };
}

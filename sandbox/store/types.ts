export type Fields = Record<string, unknown>;

export type Labels = Record<string, string>;

export interface EnvVar {
  name: string;
  value?: string;
  valueFrom?: Fields;
}

export interface Condition {
  type: string;
  status: 'True' | 'False' | 'Unknown';
  reason?: string;
  message?: string;
  [field: string]: unknown;
}

export interface Metadata {
  name: string;
  namespace?: string;
  labels?: Labels;
  annotations?: Labels;
  resourceVersion?: string;
  generation?: number;
  uid?: string;
  creationTimestamp?: string;
  [field: string]: unknown;
}

export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: Metadata;
  spec?: Fields;
  status?: Fields & { conditions?: Condition[] };
  [field: string]: unknown;
}

export interface StoreEvent {
  change: 'ADDED' | 'MODIFIED' | 'DELETED';
  type: string;
  revision: number;
  object: KubeObject;
  previous?: KubeObject;
}

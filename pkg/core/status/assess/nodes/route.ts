import type { ContainerCheck, Health, Judgement, ObjectRef } from '../types';

/** One of the two ways by which values reach a node. */
export interface Route {
  judgement: Judgement;
  evidence?: ObjectRef[];
  containers?: ContainerCheck[];
  health?: Health[];
}

export const NO_PROXY_WANTED: Route = {
  judgement: { state: 'not-needed', code: 'none-wanted', reason: 'The cluster sets no proxy. One that it set earlier would stay on the node unseen.' },
};

export const NOT_MANAGED: Route = {
  judgement: { state: 'not-needed', code: 'not-managed', reason: 'Rancher delivers no proxy values to this node: its proxy, if any, is set on the host.' },
};

export const WINDOWS: Route = {
  judgement: {
    state: 'unknown',
    code: 'windows',
    reason: 'A Windows node keeps its values in the registry, where Kubernetes does not show them.',
    nextStep: 'Compare the two services\' values on the host. rancher-wins keeps those it was registered with, so set them there after a change.',
    command: '\'rancher-wins\', \'rke2\' | ForEach-Object { (Get-ItemProperty "HKLM:\\SYSTEM\\CurrentControlSet\\Services\\$_").Environment -match \'_proxy=\' -replace \'=.*@\', \'=...@\' }',
  },
};

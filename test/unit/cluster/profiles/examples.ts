import type { ProxyProfile } from '~/pkg/core/model/profile';

export const PROXY = 'http://proxy.dc1.example.com:3128';

export const DC1_YAML = `apiVersion: proxy-assistant/v1
kind: ProxyProfile
metadata:
  name: dc1
spec:
  clusterSelector:
    matchLabels: { site: dc1 }
  httpProxy: ${ PROXY }
  httpsProxy: ${ PROXY }
  username: svc-k8s # The network team's account
  passwordSecret: dc1
  noProxy: [.corp.example]
  nodeNetworks: [172.20.8.0/22]
`;

export const DC1: ProxyProfile = {
  name: 'dc1',
  clusterSelector: { matchLabels: { site: 'dc1' } },
  httpProxy: PROXY,
  httpsProxy: PROXY,
  username: 'svc-k8s',
  passwordSecret: 'dc1',
  noProxy: ['.corp.example'],
  nodeNetworks: ['172.20.8.0/22'],
};

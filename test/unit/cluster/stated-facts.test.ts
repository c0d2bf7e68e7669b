import { describe, expect, it } from 'vitest';
import { checkConfig } from '~/pkg/core/check/check-config';
import { inputFromCluster } from '~/pkg/core/cluster/from-cluster';
import { formatFacts, NO_FACTS, parseFacts, rangeProblem } from '~/pkg/core/cluster/stated-facts';

const agentEnvVars = [{ name: 'HTTPS_PROXY', value: 'http://proxy:3128' }, { name: 'NO_PROXY', value: '10.0.0.0/8,.svc' }];
const metadata = (facts: unknown) => ({ annotations: { 'proxy-assistant/facts': facts } });
const custom = (facts: unknown, kubernetesVersion = 'v1.34.1+rke2r1') => ({ metadata: metadata(facts), spec: { agentEnvVars, kubernetesVersion, rkeConfig: {} } });
const imported = (facts: unknown) => ({ apiVersion: 'management.cattle.io/v3', metadata: metadata(facts), spec: { agentEnvVars } });

// Version 1 as it was first released. Every later release must read it.
const VERSION_1 = '{"version":1,"nodeNetworks":["172.20.8.0/22"],"skipNodeNetwork":true,"windowsNodes":true,"clusterCidrs":["10.244.0.0/16"],'
  + '"serviceCidrs":["10.96.0.0/12"],"automaticEntries":[".svc"],"leftOnNodes":["HTTP_PROXY"]}';

describe('the facts annotation', () => {
  it('is read whole and written back the same, and is left out when empty', () => {
    expect(formatFacts(parseFacts(VERSION_1).facts)).toBe(VERSION_1);
    expect(formatFacts(NO_FACTS)).toBeUndefined();
  });

  it('gives the checks a node network', () => {
    expect(checkConfig(inputFromCluster(custom(VERSION_1))).map(({ code }) => code)).toContain('no-proxy-node-addresses');
  });

  it('gives an imported cluster its CIDRs, and never overrides those that Rancher applies', () => {
    expect(inputFromCluster(imported(VERSION_1))).toMatchObject({ clusterCidr: '10.244.0.0/16', serviceCidr: '10.96.0.0/12' });
    expect(inputFromCluster(custom(VERSION_1)).serviceCidr).toBeUndefined();
  });

  it('claims Windows nodes for RKE2 only', () => {
    expect([custom(VERSION_1), custom(VERSION_1, 'v1.34.1+k3s1')].map((cluster) => inputFromCluster(cluster).os)).toEqual(['windows', undefined]);
  });

  it.each([
    [{ version: 1, nodeNetworks: ['172.20.8.0/22'] }],
    ['{ "version": 1, "nodeNetworks": "172.20.8.0/22, 172.20.8.0/2 nonsense" }\n'],
  ])('reads %j as written by hand', (facts) => {
    expect(inputFromCluster(custom(facts)).nodeAddresses).toEqual(['172.20.8.0/22']);
  });

  it.each([
    ['{"version":2,"nodeNetworks":["10.0.0.0/8"]}', true],
    ['{"nodeNetworks":["10.0.0.0/8"]}', undefined],
    ['{"version":1,', undefined],
    ['null', undefined],
  ])('does not use %s, and says why', (text, isNewer) => {
    expect(parseFacts(text)).toEqual({ facts: NO_FACTS, isNewer, problem: expect.stringContaining('proxy-assistant/facts') });
  });
});

it.each([
  ...['172.20.8.0/22', '172.20.8.5/24', '10.1.2.0/8', '172.16.0.0/12', '203.0.113.7', '203.0.113.9/24', '11.0.0.0/8', 'fd00:1::/64', '2001:db8::/32'].map((text) => [text, undefined]),
  ...['172.20.8.0/2', '172.20.8.0/8', '192.168.1.0/15', '10.0.0.0/1', '0.0.0.0/0', '203.0.113.0/12', '2001:db8:1::/6', 'fd00::/6'].map((text) => [text, 'too-wide']),
  ...['172.20.8', '172.20.8.0/', '172.20.8.0/33', '10.0.0.1-10.0.0.9', 'nodes.example'].map((text) => [text, 'unreadable']),
])('the range %s has the problem: %s', (text, kind) => {
  expect(rangeProblem(text)?.kind).toBe(kind);
});

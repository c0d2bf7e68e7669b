import { describe, expect, it } from 'vitest';
import { checkConfig } from '~/pkg/core/check/check-config';
import { neededEntries } from '~/pkg/core/cluster/needed-entries';

const PROXY = { HTTP_PROXY: 'http://proxy:3128', HTTPS_PROXY: 'http://proxy:3128' };
const DEFAULTS = ['localhost', '127.0.0.1', '10.43.0.0/16', '10.42.0.0/16', '.svc', '.cluster.local'];

const entriesOf = (facts) => neededEntries({ env: PROXY, ...facts }).map(({ entry }) => entry);
const series = (count, make) => Array.from({ length: count }, (_, index) => make(index));

describe('neededEntries', () => {
  it('starts from the defaults of RKE2 and K3s', () => {
    expect(entriesOf({})).toEqual(DEFAULTS);
  });

  it('follows the cluster\'s own ranges and domain', () => {
    expect(entriesOf({ clusterCidr: '172.20.0.0/16,fd00:42::/56', serviceCidr: '172.21.0.9/16', clusterDomain: 'k8s.corp' }))
      .toEqual(['localhost', '127.0.0.1', '172.21.0.0/16', '172.20.0.0/16', 'fd00:42::/56', '.svc', '.k8s.corp']);
  });

  it('assumes no range for another distribution', () => {
    expect(entriesOf({ rangesUnknown: true })).toEqual(['localhost', '127.0.0.1', '.svc', '.cluster.local']);
  });

  it.each([
    ['a few nodes exactly', { nodeAddresses: ['192.168.1.9', '192.168.1.4', '192.168.1.5', 'n1.dc.example'] }, ['192.168.1.9', '192.168.1.4', '192.168.1.5', 'n1.dc.example']],
    ['a stated network in place of its nodes', { nodeAddresses: ['192.168.1.7/24', '192.168.1.4', '192.168.2.4'] }, ['192.168.1.0/24', '192.168.2.4']],
    ['many neighbours by their subnet', { nodeAddresses: series(20, (index) => `192.168.1.${ index + 11 }`) }, ['192.168.1.0/24']],
    ['many nodes by network', { nodeAddresses: series(40, (index) => `192.168.1.${ index * 2 }`) }, ['192.168.1.0/24']],
    ['many names by domain', { nodeAddresses: series(40, (index) => `n${ index }.dc.example`) }, ['.dc.example']],
    ['vCenter and cloud metadata', { vcenter: 'https://vc.corp:8443/sdk', cloudProvider: 'aws' }, ['vc.corp', '169.254.169.254']],
    ['a private registry once', { registries: ['r.corp:5000', 'https://r.corp', 'docker.io', 'localhost:5000'] }, ['r.corp']],
    ['nothing for what is half typed', { nodeAddresses: ['192.168.', '192.168.1.0/33', ''] }, []],
  ])('adds %s', (_name, facts, added) => {
    expect(entriesOf(facts)).toEqual([...DEFAULTS, ...added]);
  });

  it('leaves only registries to the user\'s judgement', () => {
    expect(neededEntries({ env: PROXY, registries: ['r.corp'], vcenter: 'vc.corp' }).filter(({ optional }) => optional).map(({ entry }) => entry)).toEqual(['r.corp']);
  });

  it.each([
    ['127.0.0.0/8,10.0.0.0/8,svc', ['localhost', '.cluster.local']],
    ['localhost,127.0.0.1,10.42.0.0/17,10.42.128.0/17,10.43.0.0/17,.svc,.local', ['10.43.0.0/16']],
    ['localhost;127.0.0.1;10.0.0.0/8;.svc;.cluster.local', DEFAULTS],
  ])('knows what %s leaves open', (list, open) => {
    expect(neededEntries({ env: { ...PROXY, NO_PROXY: list } }).filter(({ covered }) => !covered).map(({ entry }) => entry)).toEqual(open);
  });

  it('makes a list that draws no finding', () => {
    const facts = { serviceCidr: '172.21.0.0/16,fd00:43::/112', nodeAddresses: ['192.168.1.0/24', 'n1'], registries: ['r.corp'], cloudProvider: 'gcp' };

    expect(checkConfig({ ...facts, env: { ...PROXY, NO_PROXY: entriesOf(facts).join(',') } })).toEqual([]);
  });
});

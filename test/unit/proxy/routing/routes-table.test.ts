import { describe, expect, it } from 'vitest';
import { routeRow, routesTable } from '~/pkg/core/cluster/routes-table';

const PROXY = 'http://proxy:3128';
const inputOf = (list, facts = {}, env = {}) => ({ env: { HTTP_PROXY: PROXY, HTTPS_PROXY: PROXY, NO_PROXY: list, ...env }, serverUrl: 'https://rancher.corp', ...facts });

/** Old curl, new curl, Go. */
const vias = ({ routes }) => [routes.oldCurl.via, routes.newCurl.via, routes.go.via].join(' ');
const rowOf = (input, label) => routesTable(input).find((row) => row.label === label);

describe('routesTable', () => {
  it.each([['v2.13.6', 'direct direct proxy'], ['v2.13.7', 'proxy proxy proxy']])('routes the installer of a node-driver machine on Rancher %s', (rancherVersion, expected) => {
    expect(vias(rowOf(inputOf('.svc', { nodeDriver: 'amazonec2', rancherVersion }), 'Rancher'))).toBe(expected);
  });

  it('has a row for everything that the cluster depends on', () => {
    const facts = { serviceCidr: 'fd00:43::/112', clusterDomain: 'k8s.corp', nodeAddresses: ['192.168.1.0/24', 'n1'], registries: ['r.corp:5000/x'], vcenter: 'vc.corp' };

    expect(routesTable(inputOf('', facts)).map(({ label, url }) => `${ label } ${ url }`)).toEqual([
      'Rancher https://rancher.corp',
      'API server https://[fd00:43::1]',
      'Service name https://rancher-webhook.cattle-system.svc',
      'Full service name https://rancher-webhook.cattle-system.svc.k8s.corp',
      'Pod https://10.42.0.10',
      'Node https://192.168.1.1:10250',
      'Node https://n1:10250',
      'Registry https://r.corp:5000',
      'vCenter https://vc.corp',
      'Cloud metadata http://169.254.169.254',
    ]);
  });

  it.each([
    ['Rancher', '.corp', 'direct direct direct', false],
    ['Rancher', '.svc', 'proxy proxy proxy', false],
    ['Rancher', '*.corp', 'proxy proxy direct', true],
    ['Rancher', '.rancher.corp', 'direct direct proxy', true],
    ['API server', '10.0.0.0/8', 'proxy direct direct', true],
    // curl ignores upper-case HTTP_PROXY.
    ['Cloud metadata', '.svc', 'direct direct proxy', true],
  ])('routes %s under %s', (label, list, expected, disagree) => {
    const row = rowOf(inputOf(list), label);

    expect([vias(row), row.disagree]).toEqual([expected, disagree]);
  });

  it('names the entry that decided', () => {
    expect(rowOf(inputOf('.svc,10.43.0.0/16,10.0.0.0/8'), 'API server').routes.go.entry).toBe('10.43.0.0/16');
  });

  it.each([
    ['a range', '10.0.0.0/8', {}, 'proxy proxy direct'],
    ['a range and the address', '10.20.0.5,10.0.0.0/8', {}, 'proxy proxy direct'],
    ['the address alone', '10.20.0.5', {}, 'direct direct direct'],
    ['a range on an imported cluster, which has no installer', '10.0.0.0/8', { imported: true }, 'proxy direct direct'],
  ])('shows the installer\'s range trap for %s', (_name, list, facts, expected) => {
    expect(vias(rowOf(inputOf(list, { serverUrl: 'https://10.20.0.5', ...facts }), 'Rancher'))).toBe(expected);
  });

  it.each([['v1.33.4+k3s1', 'direct'], ['v1.33.4+rke2r1', 'proxy']])('lets image pulls on %s follow CONTAINERD_NO_PROXY only if it arrives', (kubernetesVersion, via) => {
    expect(rowOf(inputOf('.svc', { kubernetesVersion, registries: ['r.corp'] }, { CONTAINERD_NO_PROXY: 'r.corp' }), 'Registry').routes.go.via).toBe(via);
  });

  it('shows the uncovered node among many', () => {
    const nodeAddresses = [...Array.from({ length: 50 }, (_, index) => `10.1.1.${ index }`), '192.168.1.1'];
    const nodes = routesTable(inputOf('10.0.0.0/8', { nodeAddresses })).filter(({ label }) => label === 'Node');

    expect(nodes).toHaveLength(5);
    expect(nodes[0].url).toBe('https://192.168.1.1:10250');
  });
});

describe('routeRow', () => {
  it.each([
    ['git.corp', 'https://git.corp', 'direct direct direct'],
    [' http://bob:pw@git.example:8080/repo ', 'http://git.example:8080', 'direct direct proxy'],
    ['fd00::1', 'https://[fd00::1]', 'proxy proxy proxy'],
    ['10.20.0.5', 'https://10.20.0.5', 'proxy proxy direct'],
    ['ssh://git@git.example:2222/team/repo.git', 'ssh://git.example:2222', 'direct direct direct'],
    ['git@git.example:team/repo.git', 'ssh://git.example', 'direct direct direct'],
    ['ldaps://directory.example', 'ldaps://directory.example', 'direct direct direct'],
    ['oci://charts.example/app', 'https://charts.example', 'proxy proxy proxy'],
    ['bob@git.example:8443/repo', 'https://git.example:8443', 'proxy proxy proxy'],
    ['not an address', '', 'error error error'],
  ])('reads "%s"', (address, url, expected) => {
    const row = routeRow(inputOf('.corp,10.0.0.0/8', { serverUrl: 'https://10.20.0.5' }), address);

    expect([row.url, vias(row)]).toEqual([url, expected]);
  });
});

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test as base } from '../../../browser/fixtures';
import { Lab } from '../../diagnose/lab/lab';
import { program } from '../../diagnose/lab/programs';
import { PASSWORD, PORTS, USER } from '../../diagnose/lab/server-configs';
import { startApiServer, type ApiServer } from '../../kubernetes/harness/api-server';
import { loadObjects } from '../../kubernetes/harness/load-objects';
import { RANCHER_ROLES } from '../../kubernetes/harness/rancher-roles';
import { putBehind } from '../../kubernetes/harness/real-cluster';
import { startJobControllers } from './job-controllers';
import { RealNode } from './real-node';

export const CLUSTER = 'real';
export const NODES = { real: 'real-worker-1', notReady: 'real-server-1', withoutKubelet: 'real-worker-2', windows: 'real-windows-1' };
export const AGENT_FILE = '/etc/systemd/system/rancher-system-agent.env';
export const SERVICE_FILE = '/etc/systemd/system/k3s-agent.service.env';

const PROXY = `http://${ USER }:${ encodeURIComponent(PASSWORD).replaceAll('\'', '%27') }@proxy.lab.test:${ PORTS.basic }`;

export const VALUES = { HTTP_PROXY: PROXY, HTTPS_PROXY: PROXY, NO_PROXY: 'localhost,127.0.0.0/8,10.0.0.0/8,192.0.2.0/24,.svc,.cluster.local' };

export const envFile = (values: Record<string, string>) => Object.entries(values).map(([name, value]) => `${ name }='${ value }'\n`).join('');

export function setSquidPassword(lab: Lab, password: string): void {
  lab.write('passwords', `${ USER }:${ execFileSync(program('openssl'), ['passwd', '-apr1', '-stdin'], { input: password, encoding: 'utf8' }) }`);
}

/** A K3s cluster of the sandbox, served by a real API server. One of its nodes is real, and reaches Rancher through Squid. */
export const test = base.extend<{ lab: Lab; server: ApiServer; node: RealNode }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
  async lab({}, use) {
    const lab = new Lab();

    await lab.start().then(() => use(lab)).finally(() => lab.stop());
  },

  async server({ sandbox, lab }, use) {
    const server = await startApiServer();
    const settings = { 'server-url': 'https://rancher.lab.test', cacerts: fs.readFileSync(lab.path('rancher-ca.pem'), 'utf8'), 'system-default-registry': 'registry.lab.test' };

    try {
      Object.entries(settings).forEach(([name, value]) => sandbox.setSetting(name, value));
      const { store } = sandbox.addCluster({ name: CLUSTER, kubernetesVersion: 'v1.34.1+k3s1', windowsNodes: 1, env: Object.entries(VALUES).map(([name, value]) => ({ name, value })) });

      store.update('node', NODES.notReady, ({ status }) => Object.assign(status, { conditions: [{ type: 'Ready', status: 'Unknown' }] }));
      // The garbage collector would delete whatever has an owner that is only named.
      const objects = store.all().map((object) => ({ ...object, metadata: { ...object.metadata, ownerReferences: undefined } }));

      await loadObjects(server, [...objects, ...RANCHER_ROLES]);
      putBehind(sandbox, CLUSTER, server);
      const stopControllers = await startJobControllers(server);

      await use(server).finally(stopControllers);
    } finally {
      await server.stop();
    }
  },

  async node({ lab, server }, use, testInfo) {
    const node = new RealNode(NODES.real, lab, server);

    node.write(AGENT_FILE, envFile(VALUES));
    node.write(SERVICE_FILE, envFile({ K3S_TOKEN: 'node-token', ...VALUES }));
    try {
      await node.start('registry.lab.test/rancher/system-agent:v0.15.0-suc');
      await use(node);
    } finally {
      fs.writeFileSync(testInfo.outputPath('node.log'), node.logs());
      await node.stop();
    }
  },
});

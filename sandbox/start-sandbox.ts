import http from 'node:http';
import path from 'node:path';
import { WebSocketServer } from 'ws';
import { parse } from 'yaml';
import { ROOT } from '../scripts/project';
import { provision } from './controllers/provision';
import { listen, type Listener } from './http/listen';
import { type ApiRequest, ok, type Reply, sendReply } from './http/messages';
import { serveDashboard } from './http/static-files';
import { normanApi } from './norman/api';
import type { SandboxOptions } from './options';
import { builtPlugin } from './plugin/built-plugin';
import { indexEntry, servePluginFile } from './plugin/plugin';
import { fixedReply } from './rancher/fixed-replies';
import { Rancher } from './rancher/rancher';
import { steveApi } from './steve/api';
import { subscribe } from './steve/subscribe';

export type Sandbox = Rancher & Listener & { requests: (ApiRequest & { status: number })[] };

export async function startSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const rancher = new Rancher(options);
  const plugin = builtPlugin();
  const requests: Sandbox['requests'] = [];
  const hostDir = path.resolve(ROOT, options.hostDir ?? process.env.HOST_DIR ?? 'dist-host');
  const sockets = new WebSocketServer({ noServer: true });

  function answer(request: ApiRequest): Reply {
    const fixed = request.path === '/v1/uiplugins' ? { entries: indexEntry(plugin) } : fixedReply(rancher, request.path);

    return fixed ? ok(fixed) : (request.path.startsWith('/v1/') ? steveApi : normanApi)(rancher, request);
  }

  const server = http.createServer(async (incoming, response) => {
    const url = new URL(incoming.url!, `http://${ incoming.headers.host }`);

    if (!serveDashboard(hostDir, url.pathname, response) && !servePluginFile(plugin, url.pathname, response)) {
      const body = parse(Buffer.concat(await incoming.toArray()).toString()) ?? {};
      const request = { method: incoming.method!, path: decodeURIComponent(url.pathname), query: url.searchParams, headers: incoming.headers, body, origin: url.origin };
      const reply = answer(request);

      requests.push({ ...request, status: reply.status });
      sendReply(response, { ...reply, headers: { 'x-api-cattle-auth': 'true', 'set-cookie': 'CSRF=sandbox; Path=/' } });
    }
  });

  server.on('upgrade', (incoming, socket, head) => sockets.handleUpgrade(incoming, socket, head, (client) => subscribe(client, rancher.local, `http://${ incoming.headers.host }/v1`)));

  const cluster = (namespace: string, name: string, spec: Record<string, unknown>, id: string): unknown => provision(rancher, { apiVersion: 'provisioning.cattle.io/v1', kind: 'Cluster', metadata: { namespace, name }, spec }, id);
  const proxy = 'http://proxy.example.com:3128';

  cluster('fleet-local', 'local', {}, 'local');
  cluster('fleet-default', 'healthy', {
    kubernetesVersion: 'v1.34.1+rke2r1',
    rkeConfig: { machineGlobalConfig: { cni: 'calico' } },
    agentEnvVars: [{ name: 'HTTP_PROXY', value: proxy }, { name: 'HTTPS_PROXY', value: proxy }, { name: 'NO_PROXY', value: 'localhost,127.0.0.0/8,10.0.0.0/8,.svc,.cluster.local' }],
  }, 'c-m-healthy');

  return Object.assign(rancher, await listen(server, options.port), { requests });
}

// Compares replies with those that a real Rancher gave. LIVE_RECORD=1 records them again.
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { clusterIds, createCluster, eventually, get, newName, rancher } from './target';

const FILE = new URL('../fixtures/rancher-replies.json', import.meta.url);
const recorded = JSON.parse(fs.readFileSync(FILE, 'utf8'));
const isRecording = !!process.env.API && process.env.LIVE_RECORD === '1';

const ENV = [{ name: 'HTTPS_PROXY', value: 'http://proxy.example.com:3128' }];
const [disconnected] = await clusterIds(false);
const custom = rancher.mayWrite ? await createCluster(ENV) : undefined;
const imported = rancher.mayWrite ? await rancher.importCluster(newName(), ENV) : undefined;
const read = (path: string) => () => rancher.admin.reply('GET', path);

/** A request is absent when this Rancher has nothing to send it to. */
const REQUESTS = {
  'a wrong token, Steve': () => rancher.stranger.reply('GET', '/v1/provisioning.cattle.io.clusters'),
  'a wrong token, Kubernetes': () => rancher.stranger.reply('GET', '/k8s/clusters/local/api/v1/nodes'),
  'an unknown Steve type': read('/v1/absent.example.com.things'),
  'an unknown Steve object': read('/v1/provisioning.cattle.io.clusters/fleet-default/absent'),
  'an unknown revision': read('/v1/management.cattle.io.settings?pagesize=1&page=2&revision=999999999999'),
  'an unknown Norman cluster': read('/v3/clusters/c-absent'),
  'an unknown cluster': read('/k8s/clusters/c-absent/api/v1/nodes'),
  'an unknown API group': read('/k8s/clusters/local/apis/absent.example.com/v1/things'),
  'a page of a Steve list': read('/v1/management.cattle.io.settings?pagesize=1&page=2&exclude=metadata.managedFields'),
  'an empty Steve list': read('/v1/cluster.x-k8s.io.machines/fleet-default?pagesize=100&page=1&filter=spec.clusterName=absent'),
  'a disconnected cluster, Kubernetes': disconnected && read(`/k8s/clusters/${ disconnected }/api/v1/nodes`),
  'a disconnected cluster, Steve': disconnected && read(`/k8s/clusters/${ disconnected }/v1/nodes`),
  'a cluster with no machines': custom && read(`/k8s/clusters/${ custom.id }/api/v1/nodes`),
  'a registration token': custom && read(`/v3/clusterregistrationtokens?clusterId=${ custom.id }`),
  'a stale write': custom && (async () => {
    const cluster = await get(custom.path);

    return rancher.admin.reply('PUT', custom.path, { ...cluster, metadata: { ...cluster.metadata, resourceVersion: '1' } });
  }),
  'a Steve write of a management cluster': imported && (async () => {
    const path = `/v1/management.cattle.io.clusters/${ imported }`;

    return rancher.admin.reply('PUT', path, await get(path));
  }),
  'a Norman write with no name': imported && (() => rancher.admin.reply('PUT', `/v3/clusters/${ imported }`, { agentEnvVars: [] })),
  'a Norman write with an unset K3s version': imported && (() => rancher.admin.reply('PUT', `/v3/clusters/${ imported }`, { name: newName(), k3sConfig: {} })),
};

/** Replaces tokens, and the names that differ from run to run. */
function anonymous(reply) {
  const tokens = (reply.body?.data ?? []).map(({ token }) => token);
  const names = [...tokens.map((token) => [token, 'TOKEN']), [custom?.name, 'NAME'], ...[custom?.id, imported, disconnected].map((id) => [id, 'ID'])];

  return JSON.parse(names.reduce((text, [name, placeholder]) => name ? text.replaceAll(name, placeholder) : text, JSON.stringify(reply)));
}

/** All of a refusal that a client reads. Of a list, which paging fields it has and whether it has items. */
function essentials({ status, body }) {
  if (status === 200) {
    return { status, type: body.type, paging: ['count', 'pages', 'continue'].filter((field) => field in body), items: body.data.length };
  }

  return typeof body === 'string' ? { status, body } : { status, code: body.code ?? body.Code, message: body.message ?? body.Message };
}

it.for(Object.entries(REQUESTS))('%s', async ([name, request], { skip }) => {
  skip(!request, 'This needs LIVE_WRITE=1, or a disconnected cluster.');
  if (isRecording) {
    recorded.replies[name] = anonymous(await request());
    recorded.rancher = (await get('/rancherversion')).Version;
    fs.writeFileSync(FILE, `${ JSON.stringify(recorded, null, 2) }\n`);
  } else {
    await eventually(async () => expect(essentials(anonymous(await request()))).toEqual(essentials(recorded.replies[name])));
  }
});

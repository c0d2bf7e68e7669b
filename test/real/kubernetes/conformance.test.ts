// The same requests go to the sandbox and to a real kube-apiserver that holds the same objects.
import { once } from 'node:events';
import axios from 'axios';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import WebSocket from 'ws';
import { SOURCES } from '~/pkg/core/status/assess/sources';
import { type Sandbox, startSandbox } from '~/sandbox/start-sandbox';
import { ROLES } from '~/sandbox/access/user';
import { type ApiServer, startApiServer } from './harness/api-server';
import { deleteObject, putObject } from './harness/load-objects';
import { copyCluster } from './harness/real-cluster';

const CLUSTER = 'stale-node';

let server: ApiServer;
let sandbox: Sandbox;

const credentials = () => ({ Authorization: `Bearer ${ server.tokens[sandbox.role] }` });
const sandboxUrl = () => `${ sandbox.url }/k8s/clusters/${ sandbox.cluster(CLUSTER).id }`;

const askSandbox = (path: string, params = {}) => axios.get(`${ sandboxUrl() }${ path }`, { params, proxy: false, validateStatus: null });
const askKubernetes = (path: string, params = {}) => server.client.get(path, { params, headers: credentials(), validateStatus: null });

const identity = ({ apiVersion, kind, metadata }) => ({ apiVersion, kind, namespace: metadata?.namespace, name: metadata?.name });

/** All that a client may rely on. Versions, tokens and the wording of messages are each server's own. */
function essence({ status, headers, data }) {
  const { reason, code, items, metadata = {} } = data;
  const paging = { hasVersion: !!metadata.resourceVersion, hasMore: !!metadata.continue, remaining: metadata.remainingItemCount };
  const body = typeof data === 'string' ? data : { ...identity(data), ...paging, reason, code, items: items?.map(identity) };

  return { status, type: headers['content-type']?.split(';')[0], body };
}

async function allPages(ask: typeof askSandbox, path: string, params: object) {
  const replies = [await ask(path, params)];

  while (replies.at(-1).data.metadata?.continue) {
    replies.push(await ask(path, { ...params, continue: replies.at(-1).data.metadata.continue }));
  }

  return replies.map(essence);
}

async function expectSameAnswer(path: string, params: object) {
  expect(await allPages(askSandbox, path, params)).toEqual(await allPages(askKubernetes, path, params));
}

async function forgetHistory() {
  sandbox.cluster(CLUSTER).store.compact();
  await server.forgetHistory();
}

beforeAll(async () => {
  [server, sandbox] = await Promise.all([startApiServer(), startSandbox()]);
  await copyCluster(sandbox, CLUSTER, server);
});

afterEach(() => {
  sandbox.role = 'admin';
});

afterAll(() => Promise.all([sandbox?.stop(), server?.stop()]));

describe.each(ROLES)('as %s', (role) => {
  it.each(SOURCES.filter(({ side }) => side === 'downstream'))('$label', ({ path, labelSelector, fieldSelector }) => {
    sandbox.role = role;

    return expectSameAnswer(path, { labelSelector, fieldSelector, limit: 250 });
  });
});

it.each([
  ['/api/v1/nodes', { limit: 1 }],
  ['/api/v1/pods', { limit: 3 }],
  ['/apis/batch/v1/jobs', { limit: 2 }],
  ['/apis/upgrade.cattle.io/v1/plans', { limit: 1 }],
  ['/api/v1/pods', { limit: 2, labelSelector: 'tier=control-plane' }],
  ['/api/v1/pods', { labelSelector: 'tier!=control-plane' }],
  ['/api/v1/pods', { labelSelector: '!tier' }],
  ['/api/v1/pods', { labelSelector: 'tier,component in (etcd, kube-proxy)' }],
  ['/api/v1/pods', { labelSelector: 'component notin (etcd)' }],
  ['/api/v1/pods', { labelSelector: 'tier in control-plane' }],
  ['/api/v1/pods', { fieldSelector: 'metadata.namespace=cattle-system,status.phase!=Succeeded' }],
  ['/api/v1/pods', { fieldSelector: `spec.nodeName=${ CLUSTER }-worker-1` }],
  ['/api/v1/pods', { fieldSelector: 'spec.priority=0' }],
  ['/api/v1/nodes', { limit: 1, continue: 'not-a-token' }],
  [`/api/v1/nodes/${ CLUSTER }-worker-1`, {}],
  ['/api/v1/nodes/absent', {}],
  ['/api/v1/namespaces/absent/pods', {}],
  ['/api/v1/absent', {}],
  ['/apis/absent.example.com/v1/things', {}],
])('GET %s %j', expectSameAnswer);

it('refuses a continue token that has expired', async () => {
  const sides = [askSandbox, askKubernetes];
  const tokens = await Promise.all(sides.map(async (ask) => (await ask('/api/v1/nodes', { limit: 1 })).data.metadata.continue));

  await forgetHistory();
  const [fromSandbox, fromKubernetes] = await Promise.all(sides.map((ask, side) => ask('/api/v1/nodes', { limit: 1, continue: tokens[side] })));

  expect(fromKubernetes.status).toBe(410);
  expect(essence(fromSandbox)).toEqual(essence(fromKubernetes));
});

describe('a watch over WebSocket', () => {
  const DEPLOYMENTS = '/apis/apps/v1/namespaces/default/deployments';

  /** Opens the same watch on the sandbox and on Kubernetes. Each list of events grows as they arrive. */
  function watchBoth(params: object) {
    const sides = [{ ask: askSandbox, url: sandboxUrl() }, { ask: askKubernetes, url: server.url }];

    return Promise.all(sides.map(async ({ ask, url }) => {
      const { resourceVersion } = (await ask(DEPLOYMENTS)).data.metadata;
      const query = new URLSearchParams({ watch: 'true', resourceVersion, ...params });
      const socket = new WebSocket(`${ url.replace('http', 'ws') }${ DEPLOYMENTS }?${ query }`, { origin: new URL(url).origin, ca: server.ca, headers: credentials() });
      const events = [];

      socket.on('message', (message, isBinary) => {
        const { type, object } = JSON.parse(String(message));

        events.push({ type, isBinary, ...identity(object), code: object.code, reason: object.reason });
      });
      await once(socket, 'open').catch((error) => events.push({ type: error.message }));
      onTestFinished(() => socket.terminate());

      return events;
    }));
  }

  async function expectSameEvents([fromSandbox, fromKubernetes], types: string[]) {
    await expect.poll(() => fromKubernetes.map(({ type }) => type), { timeout: 30_000 }).toEqual(types);
    await expect.poll(() => fromSandbox, { timeout: 5_000 }).toEqual(fromKubernetes);
  }

  it('reports an object that enters, changes within and leaves the selection', async () => {
    const { store } = sandbox.cluster(CLUSTER);
    const events = await watchBoth({ labelSelector: 'shown' });
    const { apiVersion, kind, spec } = store.get('apps.deployment', 'cattle-system/cattle-cluster-agent');
    const deployment = (labels = {}) => ({ apiVersion, kind, metadata: { namespace: 'default', name: 'watched', labels }, spec });

    for (const labels of [{}, { shown: 'a' }, { shown: 'b' }, {}, { shown: 'c' }]) {
      store.put(deployment(labels));
      await putObject(server, deployment(labels));
    }
    store.delete('apps.deployment', 'default/watched');
    await deleteObject(server, deployment());

    await expectSameEvents(events, ['ADDED', 'MODIFIED', 'DELETED', 'ADDED', 'DELETED']);
  });

  it('ends with an error event when its version is too old', async () => {
    await forgetHistory();
    await expectSameEvents(await watchBoth({ resourceVersion: '1' }), ['ERROR']);
  });

  it('is refused at the handshake to a role without the right', async () => {
    sandbox.role = 'member';
    await expectSameEvents(await watchBoth({ resourceVersion: '1' }), ['Unexpected server response: 403']);
  });
});

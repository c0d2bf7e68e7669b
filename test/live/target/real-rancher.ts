import { randomBytes } from 'node:crypto';
import { describeFailure } from '~/pkg/client/api-error';
import { checkRancher, rancherOrigin } from '~/sandbox/gateway/check-rancher';
import { gatewayOptions } from '~/sandbox/start-options';
import { connect, type LiveRancher, PREFIX, type UserRole } from './live-rancher';

export async function realRancher(env: NodeJS.ProcessEnv): Promise<LiveRancher> {
  const { api, ca } = gatewayOptions(env);
  const url = rancherOrigin(api);
  const token = env.API_TOKEN?.trim();

  if (!token) {
    throw new Error('Set API_TOKEN to an administrator\'s API key with no scope. Create one under Account & API Keys.');
  }
  await checkRancher({ url, ca });
  const withToken = (bearer: string) => connect(url, { authorization: `Bearer ${ bearer }` }, ca);
  const mayWrite = env.LIVE_WRITE === '1';
  const reader = withToken(token);
  const refuse = () => Promise.reject(new Error('A check tried to write without LIVE_WRITE=1.'));
  const admin = mayWrite ? reader : { ...reader, send: refuse, reply: (method: string, path: string) => method === 'GET' ? reader.reply(method, path) : refuse() };
  const created: string[] = [];

  async function create(collection: string, body: object): Promise<string> {
    const { id } = await admin.send('POST', `/v3/${ collection }`, body) as { id: string };

    created.push(`/v3/${ collection }/${ id }`);

    return id;
  }

  async function grant(userId: string, role: UserRole, clusterId: string) {
    if (role === 'read-only') {
      const projectId = await create('projects', { name: `${ PREFIX }${ userId }`, clusterId });

      await create('projectroletemplatebindings', { userId, projectId, roleTemplateId: role });
    } else {
      await create('clusterroletemplatebindings', { userId, clusterId, roleTemplateId: `cluster-${ role }` });
    }
  }

  return {
    admin,
    stranger: withToken('token-none:none'),
    mayWrite,
    timeScale: 1,
    roleCluster: env.LIVE_CLUSTER,
    importCluster: (name, agentEnvVars) => create('clusters', { name, agentEnvVars }),
    deleteLater: (path) => created.push(path),

    async userWith(role, clusterIds) {
      const login = { username: `${ PREFIX }${ role }-${ randomBytes(3).toString('hex') }`, password: randomBytes(18).toString('hex') };
      const userId = await create('users', login);

      await create('globalrolebindings', { userId, globalRoleId: 'user' });
      for (const clusterId of clusterIds) {
        await grant(userId, role, clusterId);
      }
      const session = await connect(url, {}, ca).send('POST', '/v3-public/localProviders/local?action=login', login) as { token: string };

      return withToken(session.token);
    },

    async close() {
      const left: string[] = [];

      for (const path of created.reverse()) {
        await admin.send('DELETE', path).catch((error) => describeFailure(error).kind === 'not-found' || left.push(path));
      }
      if (left.length) {
        throw new Error(`Could not delete these. Delete them yourself: ${ left.join(', ') }`);
      }
    },
  };
}

import type { Role } from '~/sandbox/access/roles';
import { startSandbox } from '~/sandbox/start-sandbox';
import { connect, type LiveRancher } from './live-rancher';

const TIME_SCALE = 0.1;

/** A real Rancher has more settings than fit on one page. */
const MORE_SETTINGS = Object.fromEntries(Array.from({ length: 150 }, (_, index) => [`setting-${ index }`, '']));

export async function sandboxRancher(): Promise<LiveRancher> {
  const sandbox = await startSandbox({ extension: false, password: 'unused', settings: MORE_SETTINGS, disconnectDelayMs: 30_000 * TIME_SCALE });

  sandbox.sessions.add('live');
  sandbox.cluster('k3s').setConnected(false);

  /** The sandbox has one user, whose role is set before each request. */
  function userWith(role: Role, clusterIds: string[] = []) {
    const connection = connect(sandbox.url, { cookie: 'R_SESS=live' });
    const asUser = (call) => (...args) => {
      sandbox.role = role;
      sandbox.options.grantedClusters = clusterIds.map((id) => sandbox.clusters.get(id).name);

      return call(...args);
    };

    return { get: asUser(connection.get), send: asUser(connection.send), reply: asUser(connection.reply), openSocket: asUser(connection.openSocket) };
  }

  return {
    admin: userWith('admin'),
    stranger: connect(sandbox.url, { cookie: 'R_SESS=none' }),
    mayWrite: true,
    timeScale: TIME_SCALE,
    roleCluster: sandbox.cluster('imported').id,
    importCluster: async (name, env) => sandbox.addCluster({ name, env, type: 'imported' }).id,
    userWith: async (role, clusterIds) => userWith(role, clusterIds),
    deleteLater: () => undefined,
    close: sandbox.stop,
  };
}

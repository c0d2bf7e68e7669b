import { clientsOf, type RouteClient } from '../../cluster/cluster-routes';
import type { Env, ProxyInput } from '../../model/types';
import { routesTable } from '../../cluster/routes-table';

export interface RouteChange {
  label: string;
  url: string;
  clients: RouteClient[];
  before: string;
  after: string;
}

/** The destinations whose route changes. Clients that change alike share a row. */
export function routeChanges(oldEnv: Env, after: ProxyInput): RouteChange[] {
  const oldRoutes = new Map(routesTable({ ...after, env: oldEnv }).map(({ id, routes }) => [id, routes]));

  return routesTable(after).flatMap(({ id, label, url, routes, installerCalls }) => {
    const changes: RouteChange[] = [];

    for (const client of installerCalls ? clientsOf(after) : ['go' as const]) {
      const from = (oldRoutes.get(id) ?? routes)[client].via;
      const to = routes[client].via;
      const alike = changes.find((change) => change.before === from && change.after === to);

      if (alike) {
        alike.clients.push(client);
      } else if (from !== to) {
        changes.push({ label, url, clients: [client], before: from, after: to });
      }
    }

    return changes;
  });
}

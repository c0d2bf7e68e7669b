import type { ProxyInput } from '../model/types';
import { routeRow, type RouteRow } from './routes-table';

export type RouteClient = keyof RouteRow['routes'];

/** No installer runs for an imported cluster, so only its Go agents count. */
export function clientsOf({ imported }: ProxyInput): RouteClient[] {
  return imported ? ['go'] : ['go', 'newCurl', 'oldCurl'];
}

/** What stands out about a route. Clients that disagree matter only where both make the call. */
export function remarkOn(row: RouteRow): 'should-be-direct' | 'disagree' | undefined {
  if (row.expected === 'direct' && row.routes.go.via === 'proxy') {
    return 'should-be-direct';
  }

  return row.disagree && row.installerCalls ? 'disagree' : undefined;
}

/** How the cluster reaches Rancher; `mixed` when the installer and the agents part ways. Nothing for a URL that cannot be called. */
export function serverRoute(input: ProxyInput): 'proxy' | 'direct' | 'mixed' | undefined {
  const row = routeRow(input, input.serverUrl ?? '');

  if (row.routes.go.via === 'error') {
    return undefined;
  }

  return row.disagree && row.installerCalls ? 'mixed' : row.routes.go.via;
}

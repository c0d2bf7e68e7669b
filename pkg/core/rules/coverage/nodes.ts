import { MOST_NODE_ENTRIES } from '../../config/needed-entries';
import { formatRange, isLoopback } from '../../network/address';
import { enclosingNetworks, exactNetworks } from '../../network/range-set';
import { listed, type PlannedFix, type Rule } from '../rule';
import { addFix, filledAgentList, gapIn } from './list-in-force';

export const noProxyNodeAddresses: Rule = {
  code: 'no-proxy-node-addresses',
  severity: 'warning',
  doc: 'RKE2 and K3s do not add node addresses. Traffic between nodes, and logs and exec, then go to the proxy. The safe fix adds exactly the known addresses; the other adds the network around them, which also covers later nodes.',
  example: { nodeAddresses: ['192.168.50.11', '192.168.50.12'] },
  check(setup) {
    const list = filledAgentList(setup);
    const missing = setup.destinations.nodeRanges.filter((range) => !list?.coverage.hasRange(range) && !isLoopback(range));

    if (!list || missing.length === 0) {
      return [];
    }
    const addresses = missing.map(formatRange);
    // Single addresses are easier to recognise, and old curl matches them.
    const exact = addresses.length > MOST_NODE_ENTRIES ? exactNetworks(missing).map(formatRange) : addresses;
    const networks = enclosingNetworks(missing, MOST_NODE_ENTRIES).map(formatRange);

    return [{
      ...gapIn(list),
      message: `${ list.name } does not cover the nodes at ${ listed(addresses) }, so joining, logs and exec go to the proxy. Add the node network.`,
      fixes: [...(networks.join() === exact.join() ? [] : [addFix(list, networks, false, 'add-network')]), addFix(list, exact, true)],
    }];
  },
};

export const noProxyNodeNames: Rule = {
  code: 'no-proxy-node-names',
  severity: 'warning',
  doc: 'Clients do not look a name up before they match it, so a range never covers a node that is called by name. A hint for short names when node addresses are known, since RKE2 and K3s then use those.',
  example: { nodeAddresses: ['node1.corp.example'] },
  check(setup) {
    const { nodeNames, nodeRanges } = setup.destinations;
    const list = filledAgentList(setup);
    const missing = nodeNames.filter((name) => !list?.coverage.isDirect(name));
    const needed = missing.filter((name) => name.includes('.') || nodeRanges.length === 0);

    if (!list || missing.length === 0) {
      return [];
    }
    const names = needed.length > 0 ? needed : missing;
    const domains = [...new Set(names.map((name) => (name.split('.').length > 2 ? name.slice(name.indexOf('.')) : name)))];
    const byDomain: PlannedFix[] = domains.join() === names.join() ? [] : [addFix(list, domains, false, 'add-domain')];

    return [{
      ...gapIn(list),
      severity: needed.length > 0 ? 'warning' : 'hint',
      message: `Nothing in ${ list.name } matches the node ${ names.length > 1 ? 'names' : 'name' } ${ listed(names) }, so calls by name go to the proxy. A range never matches a name.`,
      fixes: [...byDomain, addFix(list, names, needed.length > 0)],
    }];
  },
};

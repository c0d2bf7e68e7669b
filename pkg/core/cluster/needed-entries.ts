import { formatRange, type Range } from '../proxy/address/address';
import { domainOrName, isOwnHost } from '../proxy/address/host';
import { enclosingNetworks, exactNetworks } from '../proxy/address/range-set';
import { coverageOf, type Coverage } from '../proxy/no-proxy/coverage';
import { ANY_SERVICE, destinationsOf, type Destinations } from './destinations';
import { effectiveValue } from '../model/env';
import { exceedsValueLimit } from '../model/limits';
import type { ProxyInput } from '../model/types';

export interface NeededEntry {
  entry: string;
  reason: string;
  covered: boolean;
  /** Right only on a condition that the reason names, such as the registry being internal. */
  optional: boolean;
}

/** Past this many, nodes are listed by network or by domain, which keeps the list short. */
export const MOST_NODE_ENTRIES = 16;

function nodeRangeNeeds(nodes: Range[], coverage: Coverage): NeededEntry[] {
  const exact = exactNetworks(nodes);
  const reason = 'Nodes call each other for joining, logs and exec.';

  if (exact.length <= MOST_NODE_ENTRIES) {
    return exact.map((range) => need(formatRange(range), reason, coverage.hasRange(range)));
  }
  const open = nodes.filter((node) => !coverage.hasRange(node));

  return enclosingNetworks(open.length > 0 ? open : nodes, MOST_NODE_ENTRIES).map((range) => need(formatRange(range), reason, open.length === 0));
}

function nodeNameNeeds(names: string[], coverage: Coverage): NeededEntry[] {
  const entries = new Map<string, boolean>();

  for (const name of names) {
    const entry = names.length > MOST_NODE_ENTRIES ? domainOrName(name) : name;

    entries.set(entry, entries.get(entry) !== false && coverage.isDirect(name));
  }

  return Array.from(entries, ([entry, covered]) => need(entry, 'A range never matches a node that is called by name.', covered));
}

function need(entry: string, reason: string, covered: boolean, optional = false): NeededEntry {
  return { entry, reason, covered, optional };
}

export function needsOf(destinations: Destinations, coverage: Coverage): NeededEntry[] {
  const { pods, services, domain, nodeRanges, nodeNames, registries, vcenter, metadata } = destinations;
  const needs = [
    ...['localhost', '127.0.0.1'].map((host) => need(host, 'curl sends loopback calls to the proxy unless they are listed.', coverage.lists(host))),
    ...services.map((range) => need(formatRange(range), 'Service range: agents reach the API server in it.', coverage.hasRange(range))),
    ...pods.map((range) => need(formatRange(range), 'Pod range: probes and webhooks call pods by address.', coverage.hasRange(range))),
    need('.svc', 'Services and webhooks are called by names that end in .svc.', coverage.lists(ANY_SERVICE)),
    need(`.${ domain }`, 'Cluster domain: full service names end in it.', coverage.lists(`${ ANY_SERVICE }.${ domain }`)),
    ...nodeRangeNeeds(nodeRanges, coverage),
    ...nodeNameNeeds(nodeNames, coverage),
    ...(vcenter ? [need(vcenter.host, 'vCenter: the cloud provider and storage driver call it.', coverage.isDirect(vcenter.host, vcenter.port))] : []),
    ...(metadata ? [need(metadata, 'Cloud metadata: through a proxy, it describes the wrong machine.', coverage.lists(metadata, '80'))] : []),
    ...registries
      .filter(({ host, isPublic }) => !isPublic && !isOwnHost(host))
      .map(({ host, port }) => need(host, 'Only if this registry is inside your network.', coverage.lists(host, port), true)),
  ];
  const seen = new Set<string>();

  return needs.filter(({ entry }) => !seen.has(entry) && seen.add(entry));
}

/** The entries that this cluster's NO_PROXY needs, and whether the list, as the agents read it, covers each. */
export function neededEntries(input: ProxyInput): NeededEntry[] {
  const list = effectiveValue(input.env, 'NO_PROXY');

  return needsOf(destinationsOf(input), coverageOf(exceedsValueLimit(list) ? [] : list.split(',')));
}

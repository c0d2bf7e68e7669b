import { readServerEnv } from '../../client/cluster-lists';
import { readClusters, type ClusterReading } from '../../client/verify/read-clusters';
import { checkConfig, PROFILE_RULES } from '../../core/check';
import { withProfile } from '../../core/cluster/profiles';
import { inputFromCluster } from '../../core/cluster';
import { runSteps } from '../../core/model';
import { buildOverview, type ListedCluster } from '../../core/status/overview';
import { supportReport, type SupportReport } from '../../core/status/report';
import { EXIT, UsageError, type ExitStatus } from '../exit-status';
import { exitStatusOf } from '../status/status';
import { printableLines, warn } from '../terminal';
import { connect } from './connect';
import { namedClusters, readInventory, WIDTH, type Inventory } from './inventory';
import { STATUS_FORMATS, type FormatName } from './status-formats';
import { briefOf, type Brief } from './status-summary';

export interface LiveStatusOptions {
  rancher: string;
  format: FormatName;
  allClusters?: boolean;
  caFile?: string;
  all?: boolean;
}

function profileFindings({ holder }: ListedCluster, { profiles }: Inventory): SupportReport['findings'] {
  const input = holder && withProfile(inputFromCluster(holder), holder, profiles.set);

  return (input?.profile ? checkConfig(input) : [])
    .filter(({ code }) => PROFILE_RULES.some((rule) => rule.code === code))
    .map(({ code, severity, field, variable, message }) => ({ code, severity, field, variable, message }));
}

/** A cluster that could not be read still gets a report, which says so. */
function reportOf(cluster: ListedCluster, reading: ClusterReading, inventory: Inventory): SupportReport {
  const { id, name, holder = { metadata: { name: id }, spec: { displayName: name } } } = cluster;
  const input = reading.state === 'read' ? reading.input : { ...inventory.settings, cluster: holder, unread: [{ source: 'the cluster', reason: reading.failure.message }] };
  const report = supportReport(input, { createdAt: new Date().toISOString() });

  return { ...report, findings: [...report.findings, ...profileFindings(cluster, inventory)] };
}

export async function liveStatus(names: string[], options: LiveStatusOptions): Promise<ExitStatus> {
  if (Boolean(options.allClusters) === (names.length > 0)) {
    throw new UsageError('With --rancher, give either the names of clusters or --all-clusters.');
  }
  const connection = await connect(options.rancher, options.caFile);
  const inventory = await readInventory(connection);
  const { clusters: all, settings, profiles: { set: profiles, failure } } = inventory;
  const clusters = options.allClusters ? all : namedClusters(all, names);
  const format = STATUS_FORMATS[options.format];
  const serverEnv = await readServerEnv(undefined, connection).catch(() => undefined);
  const { rows, passwords } = runSteps(buildOverview(all, settings, { profiles, serverEnv }));
  const rowsById = new Map(rows.map((row) => [row.id, row]));
  // Of each report only its printed form is kept, outside the heap.
  const results = new Map<string, { brief: Brief; details: Buffer }>();

  if (failure && failure.kind !== 'forbidden') {
    warn(`Could not read the profiles, so no cluster is compared with one. ${ failure.message }`);
  }
  await readClusters(connection, clusters, { settings, width: WIDTH }, (cluster, reading) => {
    const report = reportOf(cluster, reading, inventory);

    results.set(cluster.id, { brief: briefOf(report), details: Buffer.from(printableLines(format.details(report, options))) });
  });

  const statuses = clusters.flatMap(({ id }) => {
    const [row, result] = [rowsById.get(id), results.get(id)];

    return row && result ? [{ row, ...result }] : [];
  });
  const exits = statuses.map(({ brief }) => exitStatusOf(brief));

  process.stdout.write(format.head({ statuses, passwords, isServerRead: Boolean(serverEnv) }, options));
  statuses.forEach(({ details }, index) => [index ? format.separator : '', details].forEach((piece) => process.stdout.write(piece)));
  process.stdout.write(format.tail);

  return [EXIT.problems, EXIT.undecided].find((exit) => exits.includes(exit)) ?? EXIT.ok;
}

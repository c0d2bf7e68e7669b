import { assessPropagation } from '../pkg/core/status/assess/assess-propagation';
import type { PropagationInput, Verdict } from '../pkg/core/status/assess/types';
import { proxyEnv } from '../sandbox/demo/proxy-values';
import { startSandbox } from '../sandbox/start-sandbox';
import { median, type Measurement } from './measurement';

const ROUNDS = 7;
/** Not counted: the compiler's threads would be. */
const WARM_UP_ROUNDS = 3;
/** Growth is measured from the first size to the last, which has ten times the objects. */
const SIZES = [{ nodes: 500, jobs: 1000 }, { nodes: 500, jobs: 10_000 }, { nodes: 5000, jobs: 10_000 }];
/** What n log n allows for ten times as many rows, which are sorted. */
const MOST_GROWTH = 13;

interface Timing {
  assessMs: number;
  parseMs: number;
  ratio: number;
}

/** Processor time, with the garbage collector's threads, which a busy machine distorts less than it does the clock. */
function timed<Result>(work: () => Result): [Result, number] {
  const start = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(start);

  return [result, (user + system) / 1000];
}

/** Each round assesses freshly parsed objects, so that none shares a string or a cached result with the last. */
function time(json: string, expected: Verdict): Timing {
  const rounds = Array.from({ length: WARM_UP_ROUNDS + ROUNDS }, () => {
    const [input, parseMs] = timed((): PropagationInput => JSON.parse(json));
    const [{ verdict }, assessMs] = timed(() => assessPropagation(input));

    if (verdict !== expected) {
      throw new Error(`The verdict is ${ verdict }, not ${ expected }, so this would time the wrong work.`);
    }

    return { assessMs, parseMs, ratio: assessMs / parseMs };
  });
  const of = (field: keyof Timing): number => median(rounds.slice(WARM_UP_ROUNDS).map((round) => round[field]));

  return { assessMs: of('assessMs'), parseMs: of('parseMs'), ratio: of('ratio') };
}

/** As kubectl gives them: without managedFields, which we skip and which would flatter the ratio. */
function asJson(input: PropagationInput): string {
  return JSON.stringify(input, (key, value) => (key === 'managedFields' ? undefined : value));
}

async function timeCluster(size: typeof SIZES[number]): Promise<Record<string, Timing>> {
  const sandbox = await startSandbox({ demoClusters: false, extension: false });

  try {
    const cluster = sandbox.addCluster({ name: 'large', ...size });
    const dump = (): string => asJson({
      cluster: cluster.provisioning(),
      managementCluster: cluster.management(),
      downstream: cluster.store.all(),
      local: sandbox.local.all(),
    });
    const settled = time(dump(), 'ok');

    cluster.setEnv(proxyEnv('http://next.example.com:3128'));
    cluster.step();

    return { settled, 'in a rollout': time(dump(), 'in-progress') };
  } finally {
    await sandbox.stop();
  }
}

export default async function (): Promise<Measurement[]> {
  const measurements: Measurement[] = [];
  const settledMs: number[] = [];

  for (const size of SIZES) {
    const timings = await timeCluster(size);

    settledMs.push(timings.settled.assessMs);
    measurements.push(...Object.entries(timings).map(([phase, { assessMs, parseMs, ratio }]) => ({
      name: `${ size.nodes.toLocaleString('en-US') } nodes, ${ size.jobs.toLocaleString('en-US') } Jobs, ${ phase }: assessPropagation / JSON.parse`,
      value: ratio,
      unit: '×',
      target: 1,
      detail: `${ assessMs.toFixed(0) } ms / ${ parseMs.toFixed(0) } ms of processor time, medians of ${ ROUNDS }`,
    })));
  }

  return [...measurements, { name: 'ten times the nodes and Jobs', value: settledMs.at(-1)! / settledMs[0], unit: '×', target: MOST_GROWTH }];
}

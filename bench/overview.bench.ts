// The overview page against the stock cluster list: each from loading its address to its first painted rows.
import { chromium, type Browser } from '@playwright/test';
import { NO_PROXY, PROXY, proxyEnv } from '../sandbox/demo/proxy-values';
import { startSandbox, type Sandbox } from '../sandbox/start-sandbox';
import { launchOptions } from '../test/browser/fixtures/chromium';
import { overview, OVERVIEW_PATH } from '../test/selectors/overview';
import { median, type Measurement } from './measurement';

const CLUSTERS = 2000;
const ROUNDS = 5;
const STOCK = { path: '/c/_/manager/provisioning.cattle.io.cluster', row: 'tr.main-row a[href*="provisioning.cattle.io.cluster/"]' };
const OURS = { path: OVERVIEW_PATH, row: `[data-testid=${ overview.cluster }]` };

/** Runs in the page, whose clock starts with its load. */
async function timeUntilPainted(selector: string): Promise<number> {
  while (!document.querySelector(selector)) {
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

  return performance.now();
}

/** A new browser context each time, so that neither page finds the other's lists in the dashboard's store. */
async function timePage(browser: Browser, sandbox: Sandbox, { path, row }: typeof STOCK): Promise<number> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });

  try {
    await page.goto(`${ sandbox.url }/dashboard${ path }`, { waitUntil: 'commit' });

    return await page.evaluate(timeUntilPainted, row);
  } finally {
    await page.close();
  }
}

/** The hard case: each cluster lists its own node range, so no two share their findings. */
function addClusters(sandbox: Sandbox): void {
  for (let index = 0; index < CLUSTERS; index++) {
    const env = proxyEnv(PROXY, `${ NO_PROXY },100.${ 64 + Math.floor(index / 256) }.${ index % 256 }.0/24`);

    sandbox.addCluster({ name: `cluster-${ index }`, kubernetesVersion: 'v1.34.1+k3s1', nodes: 1, env });
  }
}

async function measure(browser: Browser, sandbox: Sandbox): Promise<Measurement> {
  const rounds = [];

  // The first round also has the sandbox serialise its objects, so it is left out.
  for (let round = 0; round <= ROUNDS; round++) {
    rounds.push({ stockMs: await timePage(browser, sandbox, STOCK), oursMs: await timePage(browser, sandbox, OURS) });
  }

  const timed = rounds.slice(1);
  const of = (field: string) => Math.round(median(timed.map((round) => round[field])));

  return {
    name: `${ CLUSTERS.toLocaleString('en-US') } clusters on Rancher ${ sandbox.version }: overview / stock cluster list`,
    value: median(timed.map(({ oursMs, stockMs }) => oursMs / stockMs)),
    unit: '×',
    target: 1.5,
    detail: `${ of('oursMs') } ms / ${ of('stockMs') } ms from page load to first rows, medians of ${ ROUNDS }`,
  };
}

export default async function (): Promise<Measurement[]> {
  const sandbox = await startSandbox({ demoClusters: false });
  const browser = await chromium.launch(launchOptions());

  try {
    addClusters(sandbox);

    return [await measure(browser, sandbox)];
  } finally {
    await browser.close();
    await sandbox.stop();
  }
}

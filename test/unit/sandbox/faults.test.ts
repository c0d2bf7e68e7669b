import { expect, it } from 'vitest';
import { sandboxClient } from './client';

const NODES = '@healthy/api/v1/nodes';

it.each([
  ['disconnected', 500, /cluster agent disconnected/],
  ['forbidden', 403, /cannot list resource \\"nodes\\"/],
  ['missing-type', 404, /page not found/],
  ['unauthorized', 401, /^$/],
  ['throttled', 429, /TooManyRequests/],
  ['html', 502, /^<html>/],
] as const)('%s strikes its path until it is undone', async (kind, status, text) => {
  const { get, sandbox } = await sandboxClient();
  const undo = sandbox.faults.add({ kind, path: /nodes$/ });

  expect(await get(NODES)).toMatchObject({ status, text: expect.stringMatching(text) });
  expect((await get('@healthy/api/v1/pods')).status).toBe(200);
  undo();
  expect((await get(NODES)).status).toBe(200);
});

it('expires a continue token the given number of times', async () => {
  const { get, sandbox } = await sandboxClient();

  sandbox.faults.add({ kind: 'expired-continue', times: 1 });
  const next = `${ NODES }?continue=${ (await get(`${ NODES }?limit=1`)).json.metadata.continue }`;

  expect([(await get(next)).status, (await get(next)).status]).toEqual([410, 200]);
});

it.each([{ kind: 'hang' }, { kind: 'delay', delayMs: 600_000 }] as const)('$kind holds a request until it is cleared', async (fault) => {
  const { get, sandbox } = await sandboxClient();

  sandbox.faults.add({ ...fault, path: 'nodes' });
  const held = get(NODES);

  await expect.poll(() => sandbox.requests.length).toBe(1);
  await get('@healthy/api/v1/pods');
  expect(sandbox.requests.map(({ status }) => status)).toEqual([0, 200]);
  sandbox.faults.clear();
  expect((await held).status).toBe(200);
});

it('refuses, expires and drops watches', async () => {
  const { watch, sandbox } = await sandboxClient();
  const path = `${ NODES }?watch=true`;

  sandbox.faults.add({ kind: 'refuse-socket', times: 1 });
  sandbox.faults.add({ kind: 'watch-gone', times: 1 });
  await expect(watch(path)).rejects.toThrow('400');
  const gone = await watch(path);

  await gone.closed;
  expect(gone.messages).toMatchObject([{ type: 'ERROR', object: { code: 410 } }]);
  const { closed } = await watch(path);

  await expect.poll(() => sandbox.openSockets('nodes').length).toBe(1);
  sandbox.cluster('healthy').setConnected(false);
  expect(await closed).toBe(1006);
});

it('keeps the raw API up when only Steve\'s tunnel is down', async () => {
  const { get, sandbox } = await sandboxClient({ scenarios: ['server-url-slash'] });

  expect(sandbox.cluster('harvester').management().status.conditions).toContainEqual(expect.objectContaining({ type: 'Connected', status: 'False' }));
  expect(await get('@harvester/v1/nodes')).toMatchObject({ status: 500, text: expect.stringContaining('lost connection to cluster') });
  expect((await get('@harvester/api/v1/nodes')).status).toBe(200);
});

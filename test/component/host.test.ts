import { expect, it, onTestFinished } from 'vitest';
import { rancher } from '~/pkg/client/connection';
import { startSandbox } from '~/sandbox/start-sandbox';
import './host';

it('lets a view reach no server that useSandbox did not start', async () => {
  const other = await startSandbox({ extension: false, demoClusters: false });

  onTestFinished(() => other.stop());
  window.happyDOM.setURL(other.url);
  await expect(rancher.get('/v3/clusters', {})).rejects.toThrow();
  expect(() => rancher.openSocket('/v1/subscribe', {})).toThrow('useSandbox');
  expect(other.requests).toEqual([]);
});

import path from 'node:path';
import { flags, freePorts, startDaemon } from './daemon';

export async function startEtcd(bin: string, folder: string) {
  const [url, peerUrl] = (await freePorts(2)).map((port) => `http://127.0.0.1:${ port }`);
  const args = flags({
    'data-dir': path.join(folder, 'etcd'),
    'listen-client-urls': url,
    'advertise-client-urls': url,
    'listen-peer-urls': peerUrl,
    'initial-advertise-peer-urls': peerUrl,
    'initial-cluster': `default=${ peerUrl }`,
    'unsafe-no-fsync': 'true',
  });
  const stop = await startDaemon(path.join(bin, 'etcd'), args, folder, async () => (await fetch(`${ url }/health`)).ok);
  const call = async (method: string, body: object) => (await fetch(`${ url }/v3/kv/${ method }`, { method: 'POST', body: JSON.stringify(body) })).json();

  /** Makes a new revision, and forgets all before it. */
  async function compact() {
    const { header } = await call('put', { key: btoa('compacted'), value: '' });

    await call('compaction', { revision: header.revision, physical: true });
  }

  return { url, compact, stop };
}

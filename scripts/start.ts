import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { startGateway } from '../sandbox/gateway/start-gateway';
import { gatewayOptions, sandboxOptions } from '../sandbox/start-options';
import { startSandbox } from '../sandbox/start-sandbox';
import { ROOT } from './project';

async function runScript(file: string): Promise<void> {
  const [status] = await once(spawn(process.execPath, ['--import', 'tsx', file], { cwd: ROOT, stdio: 'inherit' }), 'exit');

  if (status !== 0) {
    throw new Error(`${ file } failed; its output is above.`);
  }
}

async function serve(): Promise<string> {
  const clusters = '/dashboard/c/_/manager/provisioning.cattle.io.cluster';

  if (process.env.API) {
    const { url, rancherVersion } = await startGateway(gatewayOptions(process.env));

    return `The dashboard is ready. It talks to your Rancher ${ rancherVersion }, so what you save is real:\n\n  ${ url }/dashboard/`;
  }
  const { url } = await startSandbox(sandboxOptions(process.env));

  return `The sandbox is ready. Open a cluster, or create one, and choose its Proxy tab:\n\n  ${ url }${ clusters }`;
}

try {
  // The server comes first, so that a taken port or a wrong address does not cost a build.
  const ready = await serve();

  if (!process.env.HOST_DIR) {
    await runScript('scripts/build-host.ts');
  }
  await runScript('scripts/build-extension.ts');
  console.log(`\n${ ready }\n\nCtrl+C stops it.`);
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}

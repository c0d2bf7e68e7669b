import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import os from 'node:os';
import path from 'node:path';

const PREFIX = '/files/proxy-assistant';

export type WebServer = Awaited<ReturnType<typeof startWebServer>>;

/** An internal web server that serves a new, empty folder under a sub-path. */
export async function startWebServer() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'proxy-assistant-catalog-'));
  const served: string[] = [];
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url!, 'http://127.0.0.1');
    const file = path.join(folder, pathname.slice(PREFIX.length));

    if (pathname.startsWith(`${ PREFIX }/`) && fs.statSync(file, { throwIfNoEntry: false })?.isFile()) {
      served.push(path.relative(folder, file));
      response.end(fs.readFileSync(file));
    } else {
      response.writeHead(404).end();
    }
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    folder,
    served,
    address: `http://127.0.0.1:${ (server.address() as AddressInfo).port }${ PREFIX }`,
    stop() {
      server.close().closeAllConnections();
      fs.rmSync(folder, { recursive: true });
    },
  };
}

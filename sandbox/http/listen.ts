import type { Server } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';

export interface Listener {
  /** Such as `http://127.0.0.1:8005`. */
  url: string;
  stop(): Promise<void>;
}

/** Listens on loopback only. `stop` also ends upgraded and hanging connections. */
export async function listen(server: Server, port: number = 0): Promise<Listener> {
  const sockets = new Set<Socket>();

  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket));
    // After an upgrade Node no longer handles a reset connection for us.
    socket.on('error', () => socket.destroy());
  });
  await new Promise<void>((resolve, reject) => server.once('error', reject).listen(port, '127.0.0.1', resolve));

  return {
    url: `http://127.0.0.1:${ (server.address() as AddressInfo).port }`,
    stop: () => new Promise((resolve) => {
      server.close(() => resolve());
      sockets.forEach((socket) => socket.destroy());
    }),
  };
}

import type { IncomingMessage } from 'node:http';

/**
 * Whether a request names this machine, and comes from our own pages if it comes from any.
 * Loopback alone is not enough: any site can aim a browser at it, or point its own name at 127.0.0.1.
 */
export function isSameSite({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) && (!origin || origin.replace(/^https?:\/\//, '') === host);
}

export const FOREIGN_REQUEST = 'This server answers only requests to 127.0.0.1 or localhost, from its own pages.';

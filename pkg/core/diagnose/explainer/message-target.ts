export interface Peer {
  host: string;
  port?: string;
}

const HOST = String.raw`(?:\[[\da-fA-F:.]{2,45}\]|[\w.-]{1,253})`;

const REQUEST_URL = new RegExp(String.raw`\b(?:Get|Head|Post|Put|Patch|Delete|GET|HEAD|access|url=|to)[ \\"'“]{1,9}(http|ws)(s?)://(?:[^\s/@]{1,300}@)?(${ HOST }(?::\d{1,5})?)`, 'g');
const ANY_URL = new RegExp(String.raw`\b(http|ws)(s)://(${ HOST }(?::\d{1,5})?)(?=[/\s"'\\]|$)`);
const DIALLED = new RegExp(String.raw`(?:dial tcp[46]? |[Ff]ailed (?:to )?connect to )(${ HOST })(?::| port )(\d{1,5})`);
const OVER_PROXY = new RegExp(String.raw`over proxy (${ HOST })`);
const LOOKED_UP = new RegExp(String.raw`(?:lookup|resolve host:|resolve proxy:) (${ HOST })`);

/** The origin of the request that failed, where the message quotes its URL. An error wraps its cause, so that is the last. */
export function requestedOrigin(passage: string): string | undefined {
  const [, scheme, secure, authority] = [...passage.matchAll(REQUEST_URL)].at(-1) ?? ANY_URL.exec(passage) ?? [];

  return scheme && `http${ secure }://${ authority }`;
}

/** What the client tried to open or resolve: the proxy, or on a direct route the destination. */
export function dialledPeer(passage: string): Peer | undefined {
  const [, host, port] = OVER_PROXY.exec(passage) ?? DIALLED.exec(passage) ?? LOOKED_UP.exec(passage) ?? [];

  return host ? { host: host.toLowerCase().replace(/[[\]]/g, ''), port } : undefined;
}

export { CURRENT_GO } from './client';
export { listEntries } from './no-proxy/entries';
export { goSkipsAsLoopback } from './no-proxy/go-list';
export { routeOf } from './routing/route-for';
export { MASK, maskProxyValue, maskSecrets } from './secrets/mask';
export { joinCredentials, splitCredentials } from './url/credentials';
export { wholeValues } from './url/known-values';
export { readProxy } from './url/read-proxy';

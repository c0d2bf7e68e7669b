import { contains, parseAddress, parseCidr } from '../address/address';
import { splitNoProxy, type NoProxyEntry } from './entries';

/**
 * The range that springs the installer's trap for this Rancher host, if any.
 * For an IPv4 address inside a range of upper-case NO_PROXY, install.sh passes curl `--noproxy '*'` with the quotes included.
 * That matches nothing and replaces the list, so curl uses the proxy. The script stops reading at an empty entry.
 */
export function rangeTrap(upperCaseList: string, host: string): NoProxyEntry | undefined {
  const address = parseAddress(host);

  if (address?.family !== 4) {
    return undefined;
  }
  const decisive = splitNoProxy(upperCaseList).find(({ text }) => {
    const range = parseCidr(text);

    return text === '' || (range && contains(range, address));
  });

  return decisive?.text ? decisive : undefined;
}

import type { ClusterContext } from '../../model/cluster-context';
import { effectiveEntry, envEntries, isProxyVariable } from '../../model/env';
import { textAt } from '../../model/spans';
import type { Env } from '../../model/types';
import { ADDRESS_BITS, type Range } from '../../proxy/address/address';
import { clusterNetwork } from '../../cluster/cluster-network';
import { splitNoProxy } from '../../proxy/no-proxy/entries';
import { locateCredentials } from '../../proxy/url/locate-credentials';
import { percentDecode } from '../../proxy/url/percent-encoding';
import { CURRENT_GO } from '../../proxy/client';
import { readGoEntry } from '../../proxy/no-proxy/go-list';
import { maskProxyValue } from '../../proxy/secrets/mask';
import { hasInstaller } from './check-plan';
import { encodeOnce } from './proxy-choice';

const KUBELET_PORT = '10250';

/** `4:00001010` for 10.0.0.0/8: the script then needs only to compare prefixes. */
function bitPrefix({ family, first, last }: Range): string {
  const hostBits = first === last ? 0 : (last - first).toString(2).length;

  return `${ family }:${ first.toString(2).padStart(ADDRESS_BITS[family], '0').slice(0, ADDRESS_BITS[family] - hostBits) }`;
}

/** The addresses whose kubelet Go calls direct. */
function directRanges(list: string): string[] {
  return splitNoProxy(list).flatMap(({ text }) => {
    const pattern = readGoEntry(text, CURRENT_GO);

    if (pattern?.kind === 'everything') {
      return ['4:', '6:'];
    }

    return pattern?.kind === 'range' && ['', KUBELET_PORT].includes(pattern.port) ? bitPrefix(pattern.range) : [];
  });
}

/** Each password as typed, decoded and encoded, the longest first. */
export function passwordsOf(env: Env): string[] {
  const typed = envEntries(env)
    .filter(({ name, value }) => isProxyVariable(name) && maskProxyValue(value) !== value)
    .map(({ value }) => textAt(value, locateCredentials(value)?.password));
  const forms = typed.flatMap((password) => [password, percentDecode(password), encodeOnce(password)]).map((form) => form.replaceAll('\0', ''));

  return [...new Set(forms.filter(Boolean))].sort((a, b) => b.length - a.length);
}

/** The shell variables that describe the cluster, by name. */
export function scriptValues(context: ClusterContext): Record<string, string> {
  const { input, caChecksum, agentTlsMode } = context;
  const entries = envEntries(input.env);
  const wanted = (name: string): string => effectiveEntry(entries, name)?.value ?? '';
  const { pods, services } = clusterNetwork(input);
  const strictOverride = { true: 'strict', false: 'system-store' }[wanted('STRICT_VERIFY').toLowerCase()];
  const names = ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'].flatMap((name) => [name, `CONTAINERD_${ name }`]);

  return {
    ca_checksum: caChecksum?.trim().toLowerCase() ?? '',
    tls_mode: strictOverride ?? agentTlsMode ?? '',
    has_installer: hasInstaller(context) ? 'yes' : 'no',
    uses_ipv6: [...pods, ...services].some(({ family }) => family === 6) ? 'yes' : 'no',
    ...Object.fromEntries(names.map((name) => [`wanted_${ name.toLowerCase() }`, wanted(name)])),
    curl_no_proxy: entries.findLast(({ name, value }) => name === 'no_proxy' && value)?.value ?? wanted('NO_PROXY'),
    direct_ranges: directRanges(wanted('NO_PROXY')).join(' '),
  };
}

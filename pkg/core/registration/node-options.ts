import coerce from 'semver/functions/coerce.js';

export interface Taint {
  key?: string;
  value?: string;
  effect?: string;
}

/** What the dashboard's Registration tab lets the user add to Rancher's command. */
export interface NodeOptions {
  etcd: boolean;
  controlPlane: boolean;
  worker: boolean;
  address: string;
  internalAddress: string;
  nodeName: string;
  labels: Record<string, string>;
  taints: Taint[];
}

export function defaultNodeOptions(): NodeOptions {
  return { etcd: true, controlPlane: true, worker: true, address: '', internalAddress: '', nodeName: '', labels: {}, taints: [] };
}

const FLAGS = {
  linux: { address: '--address', internalAddress: '--internal-address', nodeName: '--node-name', label: '--label', taint: '--taints' },
  windows: { address: '-Address', internalAddress: '-InternalAddress', nodeName: '-NodeName', label: '-Label', taint: '-Taint' },
};

/** Before this release the dashboard deletes the commas between addresses, and for Windows the colons too. */
const ADDRESS_LISTS_SINCE = '2.13.0';

const cleanKey = (text: string = ''): string => text.replace(/[^\w./-]/g, '');
const cleanValue = (text: string = ''): string => text.replace(/[^\w.-]/g, '');

function labelTexts(labels: Record<string, string>): string[] {
  // As in the dashboard, the value is looked up under the cleaned key, so a key that needed cleaning drops its label.
  return Object.keys(labels)
    .map(cleanKey)
    .map((key) => [key, Object.hasOwn(labels, key) ? cleanValue(labels[key]) : ''])
    .filter((parts) => parts.every(Boolean))
    .map(([key, value]) => `${ key }=${ value }`);
}

function taintTexts(taints: Taint[]): string[] {
  return taints
    .map(({ key, value, effect }) => [cleanKey(key), cleanValue(value), cleanValue(effect)])
    .filter((parts) => parts.every(Boolean))
    .map(([key, value, effect]) => `${ key }=${ value }:${ effect }`);
}

/** The arguments that the dashboard appends, in its order and with its cleaning. */
export function nodeArguments(options: NodeOptions, os: 'linux' | 'windows', rancherVersion?: string): string[] {
  const flags = FLAGS[os];
  const argument = (flag: string, text: string): string => os === 'linux' ? `${ flag } ${ text }` : `${ flag } "${ text }"`;
  const keepsCommas = coerce(rancherVersion)?.compare(ADDRESS_LISTS_SINCE) !== -1;
  const notInOneAddress = os === 'linux' ? /[^\w.:-]/g : /[^\w.-]/g;
  const notInAddress = keepsCommas ? /[^\w.:,-]/g : notInOneAddress;
  const roles = [options.etcd && '--etcd', options.controlPlane && '--controlplane', options.worker && '--worker'];

  return [
    ...os === 'linux' ? roles : [],
    options.address && argument(flags.address, options.address.replace(notInAddress, '')),
    options.internalAddress && argument(flags.internalAddress, options.internalAddress.replace(notInAddress, '')),
    options.nodeName && argument(flags.nodeName, cleanValue(options.nodeName)),
    ...labelTexts(options.labels).map((label) => argument(flags.label, label)),
    ...taintTexts(options.taints).map((taint) => argument(flags.taint, taint)),
  ].filter((text): text is string => Boolean(text));
}

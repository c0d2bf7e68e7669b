import { isLoopback, parseAddress } from './address';

const LABEL = /^\w[\w-]{0,62}$/;

/** A last label of digits alone is a broken address, not a name. */
export function isHostName(text: string): boolean {
  return text.length <= 253 && text.split('.').every((label) => LABEL.test(label)) && !/(?:^|\.)\d+$/.test(text);
}

export function isAscii(text: string): boolean {
  return !/[^\0-\x7f]/.test(text);
}

/** The `xn--` form of an international name. Any other text comes back unchanged. */
export function toAsciiName(name: string): string {
  if (isAscii(name) || name.length > 253 || /[\s/:@?#\\%]/.test(name)) {
    return name;
  }
  try {
    return new URL(`http://${ name }`).hostname;
  } catch {
    return name;
  }
}

/** Whether the host is the machine that asks for it. */
export function isOwnHost(host: string): boolean {
  const address = parseAddress(host);

  return address ? isLoopback(address) || address.first === 0n : /(?:^|\.)localhost\.?$|^localhost\.localdomain$/i.test(host);
}

export function hostInUrl(host: string): string {
  return host.includes(':') ? `[${ host }]` : host;
}

/** `.corp.example` for `node1.corp.example`. A shorter name stays, since its domain would be a top-level one. */
export function domainOrName(name: string): string {
  return name.split('.').length > 2 ? name.slice(name.indexOf('.')) : name;
}

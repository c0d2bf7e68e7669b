import { replaceSpan } from '../config/spans';
import { hasStrayPercent, percentDecode, percentEncode } from './percent-encoding';
import { parseUrlParts } from './url-parts';

export interface ProxyParts {
  address: string;
  user: string;
  password: string;
}

/** Text with a stray `%` was never encoded, so it stands for itself. */
function decoded(text: string): string {
  return hasStrayPercent(text) ? text : percentDecode(text);
}

/** However malformed the value, `address` does not hold the password. */
export function splitCredentials(value: string): ProxyParts {
  const { credentials } = parseUrlParts(value);

  if (!credentials) {
    return { address: value, user: '', password: '' };
  }

  return {
    address: replaceSpan(value, credentials.whole, ''),
    user: decoded(credentials.user.text),
    password: decoded(credentials.password?.text ?? ''),
  };
}

export function joinCredentials({ address, user, password }: ProxyParts): string {
  if (!user && !password) {
    return address;
  }
  const hostStart = parseUrlParts(address).scheme.end;
  const credentials = password ? `${ percentEncode(user) }:${ percentEncode(password) }` : percentEncode(user);

  return `${ address.slice(0, hostStart) }${ credentials }@${ address.slice(hostStart) }`;
}

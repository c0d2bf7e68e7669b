import { replaceSpan } from '../../model/spans';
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

/** Bytes that are not UTF-8 do not survive decoding, so text that has them keeps its stored escapes until it is edited. */
function encoded(text: string, stored: string = ''): string {
  return text.includes('\uFFFD') && decoded(stored) === text ? stored : percentEncode(text);
}

/** `source` is the value that the parts were split from. */
export function joinCredentials({ address, user, password }: ProxyParts, source: string = ''): string {
  if (!user && !password) {
    return address;
  }
  const hostStart = parseUrlParts(address).scheme.end;
  const stored = parseUrlParts(source).credentials;
  const encodedUser = encoded(user, stored?.user.text);
  const credentials = password ? `${ encodedUser }:${ encoded(password, stored?.password?.text) }` : encodedUser;

  return `${ address.slice(0, hostStart) }${ credentials }@${ address.slice(hostStart) }`;
}

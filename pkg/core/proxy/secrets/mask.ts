import { envEntries, proxyNameOf } from '../../model/env';
import { replaceSpan, textAt } from '../../model/spans';
import type { Env, EnvVar } from '../../model/types';
import { credentialSpan } from '../no-proxy/credential-span';
import { percentDecode, percentEncode } from '../url/percent-encoding';
import { parseUrlParts } from '../url/url-parts';

export const MASK = '********';

/** A shorter password is masked only as a whole word, or it would take letters out of every sentence. */
const SHORTEST_MASKED_ANYWHERE = 4;

/** Each keeps its first group and masks the rest of the match. */
const SECRETS_IN_TEXT = [
  // Credentials after the host.
  /((?:\/\/|_proxy=["']?)[\w.-]{1,255}:\d{2,5}[@:][\w\\%-]{1,256}:)(?!\d{1,5}\b)[^\s"']+/gi,
  // Up to the last @ of the word, since a password may hold @ and /. A port before a path is no password.
  /(:\/\/[^\s:/]{0,256}:)(?!\d{1,5}\/[^\s@]*@sha256:)\S{1,512}(?=@)/g,
  // A password with spaces in it.
  /(:\/\/[^\s:/@]{1,256}:)(?!\d{1,5}\b)[^\n@]{1,128}(?=@[\w[])/g,
  /(_proxy["']?\s?[=:]\s?["']?[^\s:/"']{1,256}:)(?!\/\/)\S{1,512}(?=@)/gi,
  /((?:^|[\s"'=(,])[\w.%\\-]{1,256}:)(?!\/\/)[^\s"']{1,512}(?=@(?!sha256:)[\w.-]{1,255}:\d)/g,
  /(authorization["']?:\s{0,4}["']?(?:basic|bearer|ntlm|negotiate) )[\w+/=.:~-]+/gi,
  /((?:--token|-Token)[ =]{1,4}["']?|\b(?:CATTLE|K3S|RKE2)_(?:AGENT_)?TOKEN["']?[=:] ?["']?)[\w:.+/=-]+/g,
  /(\/v3\/import\/)[a-z0-9]+/g,
  /(\b(?:token|kubeconfig-u(?:ser)?)-[a-z0-9-]{1,64}:)[a-z0-9]{16,}/g,
  // Rancher draws its 54-character tokens from this alphabet.
  /(\b)[bcdfghjklmnpqrstvwxz2456789]{54}(?![a-z0-9])/g,
];

/** Hides the password in a proxy URL, or in a list that one was pasted into, however malformed it is. */
export function maskProxyValue(value: string): string {
  const password = parseUrlParts(value).credentials?.password;
  // A list such as `host:443,other` has a colon but no password.
  const isList = !value.includes('@') && /^[^:]*,|^[^:]*:(?:\d+|[0-9a-f]*:[0-9a-f:./]*),/i.test(value);

  return password?.text && !isList ? replaceSpan(value, password, MASK) : value;
}

function base64(text: string): string {
  return btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(''));
}

/** Every form in which a log or a command may repeat this variable's password. */
function passwordForms({ name, value }: EnvVar): string[] {
  const role = proxyNameOf(name);
  const url = role === 'NO_PROXY' ? textAt(value, credentialSpan(value)) : value;
  const credentials = role || (url.includes('://') && url.includes('@')) ? parseUrlParts(url).credentials : undefined;
  const typed = credentials?.password?.text;

  if (!typed) {
    return [];
  }
  const user = percentDecode(credentials.user.text);

  return [typed, percentDecode(typed)].flatMap((password) => [
    password,
    percentEncode(password),
    percentEncode(password).replace(/%../g, (escape) => escape.toLowerCase()),
    percentEncode(password).replace(/%2[1789A]/g, percentDecode),
    JSON.stringify(password).slice(1, -1),
    ...[password, `${ user }:${ password }`].map(base64).flatMap((encoded) => [encoded, encoded.replace(/=+$/, '')]),
  ]);
}

function maskWherever(text: string, secret: string): string {
  if (secret.length >= SHORTEST_MASKED_ANYWHERE) {
    return text.replaceAll(secret, MASK);
  }
  const literal = secret.replace(/[^a-z0-9]/gi, (character) => `\\u${ character.charCodeAt(0).toString(16).padStart(4, '0') }`);

  return text.replace(new RegExp(`(?<![\\w*])${ literal }(?![\\w*])`, 'g'), MASK);
}

/** Hides URL credentials and Rancher tokens in free text, and the passwords of `env` wherever they appear. */
export function maskSecrets(text: string, env: Env = []): string {
  const passwords = [...new Set(envEntries(env).flatMap(passwordForms))].sort((a, b) => b.length - a.length);

  return SECRETS_IN_TEXT.reduce((masked, pattern) => masked.replace(pattern, `$1${ MASK }`), passwords.reduce(maskWherever, text));
}

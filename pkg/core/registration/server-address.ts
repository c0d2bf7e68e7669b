import { parseGoUrl } from '../proxy/url/go-url';
import { cut } from '../proxy/url/parsed-url';
import { escapeBytes, percentDecode } from '../proxy/url/percent-encoding';
import { CURRENT_GO } from '../proxy/client';

/** What Go's `URL.String` escapes in each part. */
const ESCAPED = {
  userinfo: /[^\w.~$&+,;=-]/gu,
  host: /[^\0-\x7f]/gu,
  path: /[^\w.~$&+,/:;=@-]/gu,
  fragment: /[^\w.~$&+,/:;=?@!()*-]/gu,
};

/** Go keeps a fragment as it was typed if that is a valid way to write it. */
const VALID_FRAGMENT = /^[\w.~$&+,/:;=?@!()*'[\]%-]*$/;

function rewriteAuthority(authority: string, userinfo: string | undefined): string {
  const host = authority.slice(authority.lastIndexOf('@') + 1).replace(/%../g, (escape) => escape.toUpperCase()).replace(ESCAPED.host, escapeBytes);
  const credentials = cut(userinfo ?? '', ':').flatMap((part) => part === undefined ? [] : percentDecode(part).replace(ESCAPED.userinfo, escapeBytes));

  return userinfo === undefined ? host : `${ credentials.join(':') }@${ host }`;
}

function rewriteFragment(fragment: string = ''): string {
  return fragment && `#${ VALID_FRAGMENT.test(fragment) ? fragment : percentDecode(fragment).replace(ESCAPED.fragment, escapeBytes) }`;
}

/**
 * What Rancher gets by parsing `server-url` in Go, replacing its path and printing it; nothing where Go refuses it.
 * The browser's URL class will not do: it drops :443, folds case and refuses a missing scheme.
 */
export function withPath(serverUrl: string, path: string): string | undefined {
  const parsed = parseGoUrl(serverUrl, CURRENT_GO);

  if (!parsed) {
    return undefined;
  }
  const scheme = parsed.scheme && `${ parsed.scheme }:`;
  const [beforeFragment, fragment] = cut(serverUrl.slice(scheme.length), '#');
  const [rest, query] = cut(beforeFragment, '?');
  const tail = `${ query === undefined ? '' : `?${ query }` }${ rewriteFragment(fragment) }`;

  // In rancher.example.com:8443 Go sees a scheme and an opaque part, which has no path to replace.
  if (scheme && rest && !rest.startsWith('/')) {
    return scheme + rest + tail;
  }
  const authority = rest.startsWith('//') ? rewriteAuthority(cut(rest.slice(2), '/')[0], parsed.userinfo) : '';
  const hasSlashes = authority || (scheme && path && (!rest || rest.startsWith('//')));

  return `${ scheme }${ hasSlashes ? '//' : '' }${ authority }${ path.replace(ESCAPED.path, escapeBytes) }${ tail }`;
}

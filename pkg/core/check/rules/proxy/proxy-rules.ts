import { isReadAlike } from '../../../proxy/url/read-proxy';
import type { Report } from '../rule';
import type { ProxyVariable, Setup } from '../setup';
import { proxyCredentialsIncomplete, proxyCredentialsMisplaced, proxyCredentialsPlaceholder, windowsCredentials } from './credentials';
import { proxyCredentialsControl, proxyCredentialsEncodedTwice, proxyCredentialsShell, proxyCredentialsUnencoded } from './encoding';
import { proxyHostInvalid, proxyHostLoopback } from './host';
import { proxyPlaceholder, proxySchemeMisplaced, proxySeveral } from './not-one-url';
import { proxyAutoConfig, proxyPath } from './path';
import { proxyPortInvalid, proxyPortMissing } from './port';
import { proxyRule, urlSpan } from './proxy-rule';
import { proxySchemeHttps, proxySchemeInvalid, proxySchemeMissing, proxySchemeSocks } from './scheme';
import { proxyWrapping } from './wrapping';

const NAMED_FAULTS = [
  proxyWrapping,
  proxySeveral,
  proxyPlaceholder,
  proxySchemeMisplaced,
  proxySchemeInvalid,
  proxySchemeMissing,
  proxySchemeHttps,
  proxySchemeSocks,
  proxyCredentialsMisplaced,
  proxyCredentialsUnencoded,
  proxyCredentialsShell,
  proxyCredentialsControl,
  proxyCredentialsEncodedTwice,
  proxyCredentialsIncomplete,
  proxyCredentialsPlaceholder,
  proxyHostInvalid,
  proxyHostLoopback,
  proxyPortInvalid,
  proxyPortMissing,
  proxyAutoConfig,
  proxyPath,
];

function severitiesOf(proxy: ProxyVariable, setup: Setup): Report['severity'][] {
  return NAMED_FAULTS.flatMap((rule) => {
    const report = rule.examine(proxy, setup);

    return report ? [report.severity ?? rule.severity] : [];
  });
}

export function hasProxyError(proxy: ProxyVariable, setup: Setup): boolean {
  return severitiesOf(proxy, setup).includes('error');
}

const proxyUnreadable = proxyRule({
  code: 'proxy-unreadable',
  severity: 'warning',
  doc: 'No other rule names a fault, yet a current Go or curl ignores the value, refuses it, or reads it differently from the other.',
  example: { env: { HTTPS_PROXY: 'http://[fe80::8%25eth0]:3128' } },
  examine(proxy, setup) {
    return isReadAlike(proxy.value) || severitiesOf(proxy, setup).some((severity) => severity !== 'hint')
      ? undefined
      : { message: `Go and curl do not read ${ proxy.name } alike, so the installer or the agents may miss the proxy. Write it as http://host:port.`, span: urlSpan(proxy.parts) };
  },
});

export const PROXY_RULES = [...NAMED_FAULTS, proxyUnreadable, windowsCredentials];

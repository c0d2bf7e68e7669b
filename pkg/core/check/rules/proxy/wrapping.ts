import { safeFix } from '../rule';
import { edit } from '../variable';
import { proxyRule } from './proxy-rule';

function describe(text: string): string {
  if (/[=:]/.test(text)) {
    return 'a name in front of';
  }

  return /^[\s\p{Cf}]*$/u.test(text) ? 'white space or an invisible character around' : 'quotes or punctuation around';
}

export const proxyWrapping = proxyRule({
  code: 'proxy-wrapping',
  severity: 'error',
  doc: 'Spaces, line ends, quotes or `NAME=` were copied along with the URL. curl refuses the value; Go goes direct without a word, or dials the wrong host.',
  example: { env: { HTTPS_PROXY: '"http://proxy.example.com:3128"' } },
  examine(proxy) {
    const extras = [proxy.parts.before, proxy.parts.after].filter(({ text }) => text);

    return extras[0] && {
      message: `${ proxy.name } has ${ describe(extras.map(({ text }) => text).join('')) } the URL, so curl refuses it and Go ignores or misreads it. Keep only the URL.`,
      span: extras[0],
      fixes: [safeFix('trim', 'Keep only the URL', () => edit(proxy, extras.map((extra) => ({ ...extra, text: '' }))))],
    };
  },
});

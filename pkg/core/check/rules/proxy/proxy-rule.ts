import type { Span } from '../../../model/types';
import type { UrlParts } from '../../../proxy/url/url-parts';
import { choice, safeFix, type PlannedFix, type Report, type Rule, type RuleDoc } from '../rule';
import type { ProxyVariable, Setup } from '../setup';
import { about, edit } from '../variable';

/** A message never quotes the value: in a malformed URL, any part may be a piece of the password. */
export type ProxyReport = Omit<Report, 'field' | 'variable'>;

export interface ProxyRule extends Rule {
  examine(proxy: ProxyVariable, setup: Setup): ProxyReport | undefined;
}

export function proxyRule(rule: RuleDoc & Pick<ProxyRule, 'examine'>): ProxyRule {
  const check = (setup: Setup): Report[] => setup.proxies.flatMap((proxy) => {
    const report = rule.examine(proxy, setup);

    return report ? [{ ...about(proxy), ...report }] : [];
  });

  return { ...rule, check };
}

export function mend(proxy: ProxyVariable, id: string, label: string, span: Span, text: string): PlannedFix {
  return safeFix(id, label, () => edit(proxy, [{ ...span, text }]));
}

export function offer(proxy: ProxyVariable, id: string, label: string, span: Span, text: string): PlannedFix {
  return choice(id, label, () => edit(proxy, [{ ...span, text }]));
}

/** The URL without what was copied along with it. */
export function urlSpan({ before, after }: UrlParts): Span {
  return { start: before.end, end: after.start };
}

import { useHost } from './host';

/** Returns plain text: show it with `{{ }}`, never as HTML. */
export type Translate = (key: string, args?: Record<string, string | number | boolean>) => string;

export function useT(): Translate {
  const { getters } = useHost().$store;

  return (key, args) => getters['i18n/t'](`proxyAssistant.${ key }`, args);
}

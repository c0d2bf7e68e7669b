/** `data-testid` values of the export tool. */
export const EXPORT = {
  panel: 'proxy-export',
  text: 'proxy-export-text',
} as const;

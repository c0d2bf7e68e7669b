/** `data-testid` values of the export tool. */
export const EXPORT = {
  panel: 'proxy-export',
  text: 'proxy-export-text',
  copy: 'proxy-export-copy',
  download: 'proxy-export-download',
} as const;

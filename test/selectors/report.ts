export const report = {
  panel: 'proxy-report',
  markdown: 'proxy-report-md',
  json: 'proxy-report-json',
  commands: 'proxy-report-commands',
};

export const OVERVIEW_PATH = '/c/_/manager/proxy-overview';

export const overview = {
  page: 'proxy-overview',
  refresh: 'proxy-overview-refresh',
  server: 'proxy-overview-server',
  serverFindings: 'proxy-overview-server-findings',
  common: 'proxy-overview-common',
  failure: 'proxy-overview-failure',
  filter: 'proxy-overview-filter',
  group: 'proxy-overview-group',
  groupName: 'proxy-overview-group-name',
  cluster: 'proxy-overview-cluster',
  export: 'proxy-overview-export',
  search: 'proxy-overview-search',
  select: 'proxy-overview-select',
  selectAll: 'proxy-overview-select-all',
  verify: 'proxy-overview-verify',
  progress: 'proxy-overview-progress',
  verified: 'proxy-overview-verified',
  passwords: 'proxy-overview-passwords',
  serverDelivery: 'proxy-overview-server-delivery',
};

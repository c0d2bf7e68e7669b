export const NODE_JOBS = {
  open: 'proxy-open-node-jobs',
  panel: 'proxy-node-jobs',
  all: 'proxy-node-jobs-all',
  run: 'proxy-node-jobs-run',
  download: 'proxy-node-jobs-download',
  deleteResults: 'proxy-node-jobs-delete',
  forbidden: 'proxy-node-jobs-forbidden',
  outcome: 'proxy-node-job',
  result: 'proxy-node-check-result',
  manifest: 'proxy-manifest',
};

export const REPAIR = { button: 'proxy-repair', review: 'proxy-repair-review', confirm: 'proxy-repair-confirm', progress: 'proxy-repair-progress' };

/** `data-testid` values of the node check, the allow-list and the error explainer. */
export const DIAGNOSE = {
  nodeCheck: 'proxy-node-check',
  script: 'proxy-node-check-script',
  passwordWarning: 'proxy-node-check-warning',
  allowList: 'proxy-allow-list',
  nodeRules: 'proxy-allow-nodes',
  serverRules: 'proxy-allow-server',
  allowListText: 'proxy-allow-list-text',
  explainer: 'proxy-explainer',
  outcome: 'proxy-explainer-outcome',
  explanation: 'proxy-explanation',
  cause: 'proxy-cause',
} as const;

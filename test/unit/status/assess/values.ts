export const PROXY = 'http://proxy.example.com:3128';
export const OLD_PROXY = 'http://old.example.com:8080';
export const NO_PROXY = 'localhost,10.0.0.0/8';
/** What a server with the default ranges appends to NO_PROXY (setNoProxyEnv in K3s's pkg/server/server.go). */
export const ADDITIONS = '.svc,.cluster.local,10.42.0.0/16,10.43.0.0/16';
export const RKE2 = 'v1.33.5+rke2r1';
export const K3S = 'v1.33.5+k3s1';
export const HASH_LABEL = 'plan.upgrade.cattle.io/system-agent-upgrader';

export const through = (proxy, noProxy = NO_PROXY) => ({ HTTP_PROXY: proxy, HTTPS_PROXY: proxy, NO_PROXY: noProxy });
export const CURRENT = through(PROXY);
export const OLD = through(OLD_PROXY);
export const SERVER = through('http://server-proxy.example.com:3128', '127.0.0.0/8,.svc');

export const condition = (type, status, reason?, message?) => ({ type, status, reason, message });

export const UPDATED = condition('Updated', 'True');
export const UPDATING = condition('Updated', 'Unknown', 'Waiting', 'configuring worker node(s) custom-1: waiting for plan to be applied');
export const UPDATE_FAILED = condition('Updated', 'False', 'Error', 'the planner stopped');

export const RUNNING = { active: 1 };
export const COMPLETE = { succeeded: 1, conditions: [condition('Complete', 'True')] };
export const FAILED = { failed: 3, conditions: [condition('Failed', 'True', 'BackoffLimitExceeded', 'Job has reached the specified backoff limit')] };

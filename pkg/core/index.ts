// The library's public interface. Whatever is not exported here may change in any release.

export { checkConfig } from './config/check-config';
export { applyFix, applyFixes } from './config/apply-fixes';
export { inputFromCluster } from './config/from-cluster';
export type { Env, EnvVar, Field, Finding, Fix, ProxyInput, Severity, Span } from './config/types';

export { routeFor, type Route } from './routing/route-for';

export { registrationCommands, type RegistrationCommands, type RegistrationInput } from './registration/registration-commands';

export { assessPropagation } from './propagation/assess-propagation';
export type { Assessment, PropagationInput, Row, State, Verdict } from './propagation/types';

export { readConfig, type ReadConfig } from './reader/read-config';
export { ReadError } from './reader/read-error';

export { exportConfig, type ExportFormat } from './export/export-config';
export { preflightScript } from './preflight/preflight-script';
export type { ClusterContext } from './config/cluster-context';

export { maskSecrets } from './secrets/mask';

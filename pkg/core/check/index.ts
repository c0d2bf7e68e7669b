export { applyFixes } from './apply-fixes';
export { checkConfig } from './check-config';
export { RULES } from './rules/all-rules';
export { PROFILE_RULES } from './rules/profile';

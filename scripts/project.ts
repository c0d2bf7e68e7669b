import path from 'node:path';

export const ROOT = path.resolve(import.meta.dirname, '..');

/** Downloaded tools and other output that is safe to delete. */
export const CACHE = path.join(ROOT, '.cache');

export const VUE_CLI = path.join(ROOT, 'node_modules/@vue/cli-service/bin/vue-cli-service.js');

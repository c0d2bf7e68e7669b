// Lets Node import `file.sh?raw` as text, as the bundlers do. For tsx, pass this file to --import.
import { readFileSync } from 'node:fs';
import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

// Node loads this file again, in the thread that runs the hooks.
if (isMainThread) {
  register(import.meta.url);
}

const isShellFile = (address) => address.endsWith('.sh?raw');

export function resolve(specifier, context, next) {
  return isShellFile(specifier) ? { url: new URL(specifier, context.parentURL).href, shortCircuit: true } : next(specifier, context);
}

export function load(url, context, next) {
  return isShellFile(url) ? { format: 'module', source: `export default ${ JSON.stringify(readFileSync(new URL(url), 'utf8')) };`, shortCircuit: true } : next(url, context);
}

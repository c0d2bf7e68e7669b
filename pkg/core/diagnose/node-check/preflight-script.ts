import type { ClusterContext } from '../../model/cluster-context';
import { MASK, maskProxyValue } from '../../proxy/secrets/mask';
import { shellQuote } from '../../text/shell-quote';
import { checkPlan, type Step } from './check-plan';
import { passwordsOf, scriptValues } from './script-values';
import { CERTIFICATE } from './script/certificate';
import { ENV_FILES } from './script/env-files';
import { FAILURES } from './script/failures';
import { MAIN } from './script/main';
import { NODE_ADDRESSES } from './script/node-addresses';
import { RANCHER } from './script/rancher';
import { REGISTRY } from './script/registry';
import { REPORT } from './script/report';
import { REQUEST } from './script/request';
import { WEBSOCKET } from './script/websocket';

export interface PreflightOptions {
  /** Hides the passwords. The result is for reading, and cannot sign in to the proxy. */
  masked?: boolean;
}

type Word = (value: string) => string;

const FUNCTIONS = [REPORT, REQUEST, FAILURES, RANCHER, CERTIFICATE, WEBSOCKET, REGISTRY, NODE_ADDRESSES, ENV_FILES, MAIN];

/** shellcheck takes a `$`, a backslash or a quote in a value for a slip, and so too a function that this cluster has no use for. */
const SHELLCHECK_EXCEPTIONS = '# shellcheck disable=SC1003,SC1112,SC2016,SC2088,SC2089,SC2090,SC2317,SC2329';

function contactsOf(steps: Step[]): string[] {
  return steps.flatMap(({ contacts = [], then = [] }) => [...contacts, ...contactsOf(then)]);
}

function stepLines(steps: Step[], word: Word): string[] {
  return steps.flatMap(({ call, args = [], then = [] }) => {
    const command = [call, ...args.map(word)].join(' ');

    return then.length ? [`if ${ command }; then`, ...stepLines(then, word).map((line) => `  ${ line }`), 'fi'] : command;
  });
}

function shellFunction(name: string, lines: string[]): string {
  return [`${ name }() {`, ...(lines.length ? lines : [':']).map((line) => `  ${ line }`), '}'].join('\n');
}

function header(context: ClusterContext, steps: Step[]): string {
  const contacts = [...new Set(contactsOf(steps))];
  const cluster = context.name ? ` for cluster ${ context.name.replace(/[^\w.-]/g, '?').slice(0, 100) }` : '';

  return [
    '#!/bin/sh',
    `# Proxy Assistant node check${ cluster }, format 1.`,
    '# Usage: sh node-check.sh [--json] [--timeout SECONDS]',
    '# It needs no root and changes nothing. As root it can also compare Rancher\'s env files.',
    ...(holdsPassword(context) ? ['# THIS FILE HOLDS THE PROXY PASSWORD. Delete it after use.'] : []),
    contacts.length ? '# It contacts only:' : '# It contacts nothing.',
    ...contacts.map((contact) => `#   ${ contact }`),
    SHELLCHECK_EXCEPTIONS,
    '',
    '# Tracing would print the password, and exporting would pass it to every program.',
    'set +aeuvx -f',
  ].join('\n');
}

export function holdsPassword({ input }: ClusterContext): boolean {
  return passwordsOf(input.env).length > 0;
}

/** The node check, in POSIX sh. It never throws on bad values: the script reports them when it runs. */
export function preflightScript(context: ClusterContext, { masked = false }: PreflightOptions = {}): string {
  const steps = checkPlan(context);
  const word: Word = (value) => shellQuote(masked && value.includes('@') ? maskProxyValue(value) : value);
  const values = Object.entries(scriptValues(context)).map(([name, value]) => `${ name }=${ shellQuote(masked && name.endsWith('_proxy') ? maskProxyValue(value) : value) }`);
  const passwords = passwordsOf(context.input.env).map((password) => `hide ${ shellQuote(masked ? MASK : password) }`);

  return `${ [
    header(context, steps),
    ['# --- This cluster ---', '', ...values].join('\n'),
    shellFunction('hide_passwords', passwords),
    shellFunction('run_checks', stepLines(steps, word)),
    ...FUNCTIONS,
  ].join('\n\n') }\n`;
}

import fs from 'node:fs';
import { ROLES } from './access/user';
import { type Scenario, SCENARIOS } from './demo/scenarios';
import type { GatewayOptions } from './gateway/start-gateway';
import type { SandboxOptions } from './options';

type Environment = Record<string, string | undefined>;

const DEFAULT_PORT = '8005';

/** The scenarios that leave the other clusters as they are. */
const DEFAULT_SCENARIOS = 'agent-crash-loop,agent-never-checks-in,waiting-for-ssh';

function oneOf<T extends string>(variable: string, value: string, choices: readonly T[]): T {
  if (!choices.includes(value as T)) {
    throw new Error(`${ variable } cannot be "${ value }". Choose from: ${ choices.join(', ') }.`);
  }

  return value as T;
}

function port({ PORT }: Environment): number {
  const text = PORT || DEFAULT_PORT;

  if (!/^\d+$/.test(text) || Number(text) > 65535) {
    throw new Error(`PORT must be a number from 0 to 65535, not "${ text }".`);
  }

  return Number(text);
}

function readCa(file: string): string {
  const pem = fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file, 'utf8') : undefined;

  if (!pem?.includes('-----BEGIN CERTIFICATE-----')) {
    throw new Error(`API_CA names ${ file }, which ${ pem === undefined ? 'is not a file' : 'holds no PEM certificate' }.`);
  }

  return pem;
}

/** What `npm start` reads from its environment. */
export function sandboxOptions(env: Environment): SandboxOptions {
  const names = (env.SCENARIOS ?? DEFAULT_SCENARIOS).split(/[\s,]+/).filter(Boolean);

  return {
    port: port(env),
    role: oneOf('SANDBOX_ROLE', env.SANDBOX_ROLE || 'admin', ROLES),
    scenarios: names.map((name) => oneOf('SCENARIOS', name, Object.keys(SCENARIOS) as Scenario[])),
    rolloutIntervalMs: 4000,
    disconnectDelayMs: 30_000,
  };
}

export function gatewayOptions(env: Environment): GatewayOptions {
  return { api: env.API?.trim() ?? '', ca: env.API_CA ? readCa(env.API_CA) : undefined, port: port(env) };
}

import fs from 'node:fs';
import { createInterface } from 'node:readline';
import tty from 'node:tty';

/** Standard input may have carried the password, so the terminal is opened by name. */
function openTerminal(): tty.ReadStream | undefined {
  try {
    return process.stdout.isTTY ? new tty.ReadStream(fs.openSync(process.platform === 'win32' ? '\\\\.\\CONIN$' : '/dev/tty', 'r+')) : undefined;
  } catch {
    return undefined;
  }
}

/** Whether the user typed yes. Nothing when there is no terminal to ask on. */
export async function ask(question: string, signal: AbortSignal): Promise<boolean | undefined> {
  const input = openTerminal();

  if (!input) {
    return undefined;
  }
  process.stdout.write(`\n${ question } Type yes or no: `);
  try {
    for await (const line of createInterface({ input, signal })) {
      return /^y(?:es)?$/i.test(line.trim());
    }

    return false;
  } finally {
    input.destroy();
  }
}

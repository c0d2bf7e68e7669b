import { isProxyVariable } from '../../model/env';
import { CONFIG_LIMIT, exceeds, overLimit, VALUE_LIMIT } from '../../model/limits';
import { decodeText } from './documents';
import { ReadError } from './read-error';
import { isRegistrationCommand, readUneditedCommand, withServer } from './registration-command';
import { readShell } from './sh/read-shell';
import { isStructured, readStructured } from './structured/read-structured';
import { isSystemd, readSystemd } from './systemd';
import { isTerraform, readTerraform } from './terraform/read-terraform';
import { tidyText } from './tidy-text';
import type { Format, ReadConfig } from './types';
import { isCmd, readCmd } from './windows/cmd';
import { isPowerShell, readPowerShell } from './windows/powershell';

export type { Format, ReadConfig };

const NOTE_LIMIT = 20;

/** Formats in which having no proxy is a fact about a cluster. In any other, it means that the wrong text was given. */
const MAY_HAVE_NO_PROXY: Format[] = ['cluster', 'terraform', 'registration-command', 'variables', 'proxy-input', 'helm-values'];

const isShellOnly = (text: string): boolean => /^(?:#!.*\bsh\b|#!.*bash|[ \t]*export[ \t]+\w+=|cat .*<<)/m.test(text) && !/^apiVersion:/m.test(text);

function readScript(text: string): ReadConfig[] {
  if (isShellOnly(text)) {
    return readShell(text);
  }
  if (isSystemd(text)) {
    return readSystemd(text);
  }
  if (isPowerShell(text)) {
    return readPowerShell(text);
  }

  return isCmd(text) ? readCmd(text) : readShell(text);
}

function readAnyFormat(text: string): ReadConfig[] {
  if (isTerraform(text)) {
    return readTerraform(text);
  }
  if (isStructured(text) && !isShellOnly(text)) {
    return readStructured(text);
  }
  if (isRegistrationCommand(text)) {
    return (readUneditedCommand(text) ?? readScript(text)).map((config) => withServer(config, text));
  }

  return readScript(text);
}

/** A no-break space looks like a space, so the refusal that it causes would otherwise be a riddle. */
function readOrExplain(text: string): ReadConfig[] {
  try {
    return readAnyFormat(text);
  } catch (error) {
    if (error instanceof ReadError && error.line && text.split('\n', error.line).at(-1)?.includes('\u00A0')) {
      throw new ReadError('This line has no-break spaces, as text copied from a web page often does. Retype its spaces.', error.line);
    }
    throw error;
  }
}

const proxyEntries = ({ input }: ReadConfig): ReadConfig['input']['env'] => input.env.filter(({ name }) => isProxyVariable(name));

function finish(config: ReadConfig, sharedNotes: string[]): ReadConfig {
  const entries = proxyEntries(config);
  const tooLong = entries.find(({ value }) => exceeds(value, VALUE_LIMIT));
  const notes = [...new Set([
    ...entries.length === 0 ? ['No proxy variables are set here.'] : [],
    ...sharedNotes,
    ...config.notes,
  ])];

  if (tooLong) {
    throw new ReadError(overLimit(tooLong.name, VALUE_LIMIT));
  }

  return { ...config, notes: notes.length > NOTE_LIMIT ? [...notes.slice(0, NOTE_LIMIT), `And ${ notes.length - NOTE_LIMIT } more notes.`] : notes };
}

/**
 * Reads proxy settings from any supported format, with one result for each cluster in the text. Nothing is run.
 * Throws a `ReadError` where a value cannot be known for certain.
 */
export function readConfig(source: string | Uint8Array): ReadConfig[] {
  if (exceeds(source, CONFIG_LIMIT)) {
    throw new ReadError(overLimit('The text', CONFIG_LIMIT));
  }
  const { text, notes } = tidyText(typeof source === 'string' ? source : decodeText(source));

  if (!text.trim()) {
    throw new ReadError('There is nothing to read: the text is empty.');
  }
  const read = readOrExplain(text);
  const configs = read.filter((config) => proxyEntries(config).length > 0 || MAY_HAVE_NO_PROXY.includes(config.format));

  if (configs.length === 0) {
    throw new ReadError([
      'No proxy variables were found. Expected HTTP_PROXY, HTTPS_PROXY or NO_PROXY in an env file, a script, a systemd unit, a cluster, Helm values or Terraform.',
      ...read.flatMap((config) => config.notes).slice(0, 3),
    ].join(' '));
  }

  return configs.map((config) => finish(config, notes));
}

import { dockerfile } from './dockerfile';
import { markdown } from './markdown';
import { editedCommand, uneditedCommand } from './registration-command';
import { envFile, shellScript } from './sh/read-shell';
import { certainYaml, likelyYaml } from './structured/read-structured';
import { systemd } from './systemd';
import { template } from './template';
import { terraform } from './terraform/read-terraform';
import type { Reader } from './types';
import { cmd } from './windows/cmd';
import { powerShell } from './windows/powershell';

/** The first reader that recognises a text reads it. Formats that can contain another come before it. */
export const READERS: Reader[] = [
  markdown,
  terraform,
  uneditedCommand,
  template,
  certainYaml,
  dockerfile,
  editedCommand,
  shellScript,
  likelyYaml,
  systemd,
  powerShell,
  cmd,
  envFile,
];

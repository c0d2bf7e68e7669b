import fs from 'node:fs';
import { ReadError } from '../core/formats/read/read-error';
import { overLimit, type Limit } from '../core/model/limits';
import { maskSecrets } from '../core/proxy/secrets/mask';
import { UsageError } from './exit-status';

const STANDARD_INPUT = '-';

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'This is a folder. Name the files in it.',
  EACCES: 'You may not read this file.',
};

/** Masked, because a proxy URL is sometimes passed where a file belongs. */
export function fileLabel(file: string): string {
  return file === STANDARD_INPUT ? 'standard input' : maskSecrets(file);
}

export function refuseSecondStandardInput(files: (string | undefined)[]): void {
  if (files.filter((file) => file === STANDARD_INPUT).length > 1) {
    throw new UsageError('Standard input (-) can be read only once.');
  }
}

/** Stops at the limit, so that an endless stream is refused too. */
async function readBytes(file: string, limit: Limit): Promise<Uint8Array> {
  const tooLarge = new ReadError(overLimit('The file', limit));
  const chunks: Buffer[] = [];
  let size = 0;

  if (file !== STANDARD_INPUT && fs.statSync(file).size > limit.bytes) {
    throw tooLarge;
  }
  for await (const chunk of file === STANDARD_INPUT ? process.stdin : fs.createReadStream(file, { highWaterMark: 1024 * 1024 })) {
    size += chunk.length;
    if (size > limit.bytes) {
      throw tooLarge;
    }
    chunks.push(chunk);
  }

  return Buffer.concat(chunks);
}

/** Reads and parses a file. Whatever is wrong with the file becomes a `UsageError` that names it. */
export async function readFile<Result>(file: string, limit: Limit, parse: (bytes: Uint8Array) => Result): Promise<Result> {
  try {
    return parse(await readBytes(file, limit));
  } catch (error) {
    const { code = '', syscall } = error as NodeJS.ErrnoException;

    if (error instanceof ReadError) {
      throw new UsageError(`${ fileLabel(file) }: ${ error.message }`);
    }
    throw syscall ? new UsageError(`${ fileLabel(file) }: ${ SYSTEM_CAUSES[code] ?? `It cannot be read (${ code }).` }`) : error;
  }
}

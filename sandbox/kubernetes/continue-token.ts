import { Refusal, type Reply } from '../http/messages';
import { status } from './status';

/** Stands for no snapshot: the list goes on from the latest state. */
export const LATEST = 0;

export interface ContinueToken {
  snapshot: number;
  /** The id of the last object sent. */
  after: string;
}

export const encodeToken = ({ snapshot, after }: ContinueToken): string => Buffer.from(`${ snapshot }:${ after }`).toString('base64url');

export function decodeToken(text: string): ContinueToken {
  const [, snapshot, after] = Buffer.from(text, 'base64url').toString().match(/^(\d+):(.+)$/) ?? [];

  if (!after) {
    throw new Refusal(status(400, 'BadRequest', 'invalid continue token: continue key is not valid'));
  }

  return { snapshot: Number(snapshot), after };
}

/** The refusal offers a new token, for clients that can bear an inconsistent list. */
export function expiredToken({ after }: ContinueToken): Reply {
  const metadata = { continue: encodeToken({ snapshot: LATEST, after }) };

  return status(410, 'Expired', 'The provided continue parameter is too old to display a consistent list result.', { metadata });
}

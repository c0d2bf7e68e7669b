import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

/** The checksum that Rancher derives from its `cacerts` setting; none when the setting is empty. */
export function caChecksum(caCerts: string | undefined): string | undefined {
  // Not crypto.subtle: browsers withhold it from pages served over plain HTTP.
  return caCerts ? bytesToHex(sha256(utf8ToBytes(caCerts.endsWith('\n') ? caCerts : `${ caCerts }\n`))) : undefined;
}

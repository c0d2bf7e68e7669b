import type { ClusterContext } from '../../model/cluster-context';
import { MASK, maskSecrets } from '../../proxy/secrets/mask';

/** A client that misreads a proxy URL quotes part of the password as a host, a port or an escape. */
const MISREAD_PASSWORD = /(resolve (?:proxy|host): |lookup )\S{1,300}(?=@)|(invalid port \\?":|invalid URL escape \\?")[^"\\]{1,300}/g;

export function maskPassage(passage: string, context?: ClusterContext): string {
  return maskSecrets(maskSecrets(passage, context?.input.env), context?.serverEnv)
    .replace(MISREAD_PASSWORD, (_, host?: string, quoted?: string) => `${ host ?? quoted }${ MASK }`);
}

import { fields, text, type Fields } from '../propagation/narrow';
import { slimObject } from '../propagation/slim';
import { decodeText, parseDocuments } from '../reader/documents';
import { DUMP_LIMIT, exceeds, overLimit } from '../reader/limits';
import { ReadError } from '../reader/read-error';

const DEEPEST_LIST = 4;

/** What the commands of `kubectlCommands` write in place of a list that kubectl could not get. */
export function unreadSourceOf(object: unknown): string {
  return text(fields(object).unread);
}

/** The items of a typed list, such as a PodList, do not say what they are. */
function membersOf(list: Fields, members: unknown[]): unknown[] {
  const kind = text(list.kind).replace(/List$/, '');

  return kind ? members.map((member) => (Array.isArray(member) ? member : { apiVersion: list.apiVersion, kind, ...fields(member) })) : members;
}

function objectsIn(document: unknown, depth: number): object[] {
  const object = fields(document);
  const members = Array.isArray(document) ? document : object.items ?? (object.type === 'collection' ? object.data : undefined);

  if (Array.isArray(members) && depth < DEEPEST_LIST) {
    return membersOf(object, members).flatMap((member) => objectsIn(member, depth + 1));
  }
  if (unreadSourceOf(object)) {
    return [object];
  }
  if (object.kind === 'Status') {
    throw new ReadError('This holds an error from the Kubernetes API instead of objects. Run the command again.');
  }
  if (!text(object.kind)) {
    throw new ReadError('This holds something that is not a Kubernetes object, since it has no kind. Use the output of kubectl get with -o json or -o yaml.');
  }
  if (text(object.kind).endsWith('List') && !members) {
    return [];
  }

  return [object.kind === 'Cluster' ? object : slimObject(object)];
}

/** The objects in the output of one or more `kubectl get -o json` or `-o yaml` calls. All but Clusters are slimmed. */
export function readDump(source: string | Uint8Array): object[] {
  if (exceeds(source, DUMP_LIMIT)) {
    throw new ReadError(overLimit('The dump', DUMP_LIMIT));
  }

  const documents = parseDocuments(typeof source === 'string' ? source : decodeText(source));

  if (!documents.length) {
    throw new ReadError('The dump is empty. kubectl writes a List even when it finds nothing, so the command probably failed.');
  }

  return documents.flatMap((document) => objectsIn(document, 0));
}

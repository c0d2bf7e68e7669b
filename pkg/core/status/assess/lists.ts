import { asText, fields, type Fields } from '../../model/narrow';

const DEEPEST_LIST = 4;

/** The members of an array, a Kubernetes List or a Steve collection. Nothing for any other value. */
function membersOf(value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) {
    return value;
  }

  const list = fields(value);
  const members = list.type === 'collection' ? list.data : list.items;

  if (!Array.isArray(members)) {
    return !members && asText(list.kind).endsWith('List') ? [] : undefined;
  }

  // The items of a typed list, such as a PodList, do not say what they are.
  const kind = asText(list.kind).replace(/List$/, '');

  return kind ? members.map((member) => ({ apiVersion: list.apiVersion, kind, ...fields(member) })) : members;
}

/** The objects in a value, however it wraps them in lists. `onList` is shown each list. */
export function unpackLists(value: unknown, onList?: (list: Fields) => void): unknown[] {
  const objects: unknown[] = [];

  function unpack(candidate: unknown, depth: number): void {
    const members = depth < DEEPEST_LIST ? membersOf(candidate) : undefined;

    if (members) {
      onList?.(fields(candidate));
      members.forEach((member) => unpack(member, depth + 1));
    } else {
      objects.push(candidate);
    }
  }

  unpack(value ?? [], 0);

  return objects;
}

export interface Resource {
  group: string;
  version: string;
  plural: string;
  namespace?: string;
  name?: string;
}

/** Reads the end of a path such as /apis/batch/v1/namespaces/default/jobs/name. */
export function parseResourcePath(path: string): Resource | undefined {
  const match = path.match(/\/(?:api|apis\/([^/]+))\/([^/]+)(?:\/namespaces\/([^/]+))?\/([^/]+)(?:\/([^/]+))?\/?$/);

  return match ? { group: match[1] ?? '', version: match[2]!, namespace: match[3], plural: match[4]!, name: match[5] } : undefined;
}

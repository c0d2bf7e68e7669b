/** `shop-allow-list.csv`: files of several clusters must not overwrite each other. */
export function downloadName(cluster: string | undefined, file: string): string {
  const prefix = (cluster ?? '').replace(/[^\p{L}\p{N}_]+/gu, '-').slice(0, 63).replace(/^-|-$/g, '');

  return prefix ? `${ prefix }-${ file }` : file;
}

/** Shell source, verbatim. The one escape is `\${`, which stands for the shell's own `${`. */
export function sh(source: TemplateStringsArray): string {
  return source.raw.join('').replaceAll('\\${', '${').trim();
}

/** One shell word that is never expanded. No variable can hold NUL, so it is dropped. */
export function quote(value: string): string {
  return `'${ value.replaceAll('\0', '').replaceAll('\'', `'"'"'`) }'`;
}

/** Shell source, verbatim. The one escape is `\${`, which stands for the shell's own `${`. */
export function sh(source: TemplateStringsArray): string {
  return source.raw.join('').replaceAll('\\${', '${').trim();
}

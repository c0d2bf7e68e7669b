const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029\uFEFF\uFFFE\uFFFF]/gu;

/** Writes control characters, and those that reorder text, as `\uXXXX`. JSON, YAML and Terraform all read that back. */
export function spellOutUnprintable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${ character.charCodeAt(0).toString(16).padStart(4, '0') }`);
}

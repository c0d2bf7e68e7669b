/**
 * The stock form cancels every Enter, so that it is never submitted by accident. That would also keep the key from
 * pressing our buttons and from starting a new line in our text areas.
 */
export function keepEnterKey(event: KeyboardEvent): void {
  if ((event.target as Element).matches('button, a, summary, textarea')) {
    event.stopPropagation();
  }
}

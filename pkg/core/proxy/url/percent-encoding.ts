const ESCAPE_RUN = /(?:%[0-9a-f]{2})+/gi;

/** Writes every byte as an escape. Unlike `encodeURIComponent` it spares no character and never throws. */
export function escapeBytes(text: string): string {
  return Array.from(new TextEncoder().encode(text), (byte) => `%${ byte.toString(16).toUpperCase().padStart(2, '0') }`).join('');
}

/** Leaves only what survives URL parsers, sh, PowerShell and systemd alike. */
export function percentEncode(text: string): string {
  return text.replace(/[^A-Za-z0-9._~-]+/g, escapeBytes);
}

/** Decodes as curl does: a `%` that starts no escape stays. Bytes that are not UTF-8 become U+FFFD. */
export function percentDecode(text: string): string {
  return text.replace(ESCAPE_RUN, (run) => {
    const bytes = Uint8Array.from(run.slice(1).split('%'), (hex) => parseInt(hex, 16));

    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  });
}

export function hasStrayPercent(text: string): boolean {
  return /%(?![0-9a-f]{2})/i.test(text);
}

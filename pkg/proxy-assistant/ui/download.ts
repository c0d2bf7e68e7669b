export function downloadText(fileName: string, text: string, type: string = 'text/plain'): void {
  const link = document.createElement('a');

  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = fileName;
  link.click();
  // Safari starts the download after this task ends.
  setTimeout(() => URL.revokeObjectURL(link.href));
}

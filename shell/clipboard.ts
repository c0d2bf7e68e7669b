// The shell's own copy also works on pages served over plain HTTP.
export { copyTextToClipboard as copyText } from '@shell/utils/clipboard';

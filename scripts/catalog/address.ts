export const PLUGIN_NAMESPACE = 'cattle-ui-plugin-system';

/** Rancher names the catalog's Service after the image, so the image must have this name. */
export const IMAGE_NAME = 'ui-extension-proxy-assistant';

/** Ends in `.svc`, which the Rancher chart's default NO_PROXY covers. */
export const IMAGE_ADDRESS = `http://${ IMAGE_NAME }-svc.${ PLUGIN_NAMESPACE }.svc:8080`;

/** Returns the address without a trailing slash. Never repeats the text in a message: it may hold a password. */
export function parseAddress(text: string): string {
  const url = /^https?:\/\//i.test(text.trim()) ? URL.parse(text) : null;

  if (!url) {
    throw new Error('The address must be an http:// or https:// URL, such as https://files.example.com/proxy-assistant.');
  }
  if (url.username || url.password) {
    throw new Error('The address must hold no user name or password: Rancher shows it to everyone who can log in.');
  }
  if (/[?#]/.test(url.href)) {
    throw new Error('The address must have no ? or # part: Rancher appends file names to it.');
  }

  return url.href.replace(/\/index\.yaml$/, '').replace(/\/+$/, '');
}

// A registry with one image. Like Docker Hub, it sends clients to another host for a token and for the layers.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import https from 'node:https';
import process from 'node:process';

const [port, otherHost, certificate, key] = process.argv.slice(2);
const MANIFEST_TYPE = 'application/vnd.oci.image.manifest.v1+json';
const blobs = new Map();

function describe(mediaType, text) {
  const digest = `sha256:${ createHash('sha256').update(text).digest('hex') }`;

  blobs.set(digest, text);

  return { mediaType, digest, size: text.length };
}

const layer = describe('application/vnd.oci.image.layer.v1.tar', '\0'.repeat(1024));
const config = describe('application/vnd.oci.image.config.v1+json', JSON.stringify({ architecture: 'amd64', os: 'linux', rootfs: { type: 'layers', diff_ids: [layer.digest] } }));
const manifest = describe(MANIFEST_TYPE, JSON.stringify({ schemaVersion: 2, mediaType: MANIFEST_TYPE, config, layers: [layer] }));

https.createServer({ cert: fs.readFileSync(certificate), key: fs.readFileSync(key) }, ({ url, headers }, response) => {
  const last = url.split('/').at(-1);

  if (url.startsWith('/token')) {
    response.end('{"token":"anonymous"}');
  } else if (url.startsWith('/layers/')) {
    response.end(blobs.get(last));
  } else if (headers.authorization !== 'Bearer anonymous') {
    response.writeHead(401, { 'WWW-Authenticate': `Bearer realm="https://${ otherHost }:${ port }/token",service="lab"` }).end();
  } else if (url.includes('/manifests/')) {
    response.writeHead(200, { 'Content-Type': MANIFEST_TYPE, 'Content-Length': manifest.size, 'Docker-Content-Digest': manifest.digest }).end(blobs.get(manifest.digest));
  } else {
    response.writeHead(307, { Location: `https://${ otherHost }:${ port }/layers/${ last }` }).end();
  }
}).listen(Number(port));

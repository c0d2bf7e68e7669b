// Downloads and parses the URLs on standard input, a given number at a time, and does nothing else.
import http from 'node:http';
import { json } from 'node:stream/consumers';

const urls = (await json(process.stdin)).values();
const agent = new http.Agent({ keepAlive: true });

await Promise.all(Array.from({ length: Number(process.argv[2]) }, async () => {
  for (const url of urls) {
    await json(await new Promise((resolve, reject) => http.get(url, { agent }, resolve).on('error', reject)));
  }
}));

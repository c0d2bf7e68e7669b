// npm run package: builds the repository that Rancher's Extensions page reads.
import fs from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { IMAGE_ADDRESS, IMAGE_NAME, parseAddress } from './address';
import { BUILT_EXTENSION } from './extension';
import { findTools } from './tools';
import { writeCatalog } from './write-catalog';

interface Options {
  image?: boolean;
  out?: string;
  build: boolean;
}

function chooseAddress(text: string | undefined, { image }: Options): string {
  if (image && text !== undefined) {
    throw new Error('Give an address or --image, not both: Rancher decides the address of a catalog image.');
  }
  if (!image && text === undefined) {
    throw new Error('Give the address that the files will be served from, as in: npm run package -- https://files.example.com/proxy-assistant');
  }

  return text === undefined ? IMAGE_ADDRESS : parseAddress(text);
}

async function buildCatalog(text: string | undefined, options: Options): Promise<void> {
  const address = chooseAddress(text, options);
  const folder = path.resolve(options.out ?? (options.image ? 'dist-image' : 'dist-catalog'));
  const tools = findTools();

  if (options.build) {
    await import('../build-extension');
  } else if (!fs.existsSync(BUILT_EXTENSION.bundleFolder)) {
    throw new Error('There is no bundle in dist-pkg. Leave out --no-build, or run: npm run build:pkg');
  }
  const elsewhere = writeCatalog(BUILT_EXTENSION, address, folder, tools);

  if (elsewhere.length) {
    console.warn(`Warning: the folder also holds ${ elsewhere.join(', ') }, built for another address. Rancher will fetch those from there.`);
  }
  console.log(`Wrote the catalog to ${ folder }.`);
  if (options.image) {
    fs.copyFileSync(path.join(import.meta.dirname, 'image/Dockerfile'), path.join(folder, 'Dockerfile'));
    console.log(`Next: docker build --tag REGISTRY/${ IMAGE_NAME }:${ BUILT_EXTENSION.version } ${ folder }`);
  } else {
    console.log(`Next: serve that folder at ${ address }, and add the address in Rancher under Extensions > Manage Repositories.`);
  }
}

const command = new Command('npm run package --')
  .description('Builds the extension catalog: index.yaml, the Helm chart and the bundle.')
  .argument('[address]', 'the URL that the files will be served from; the Rancher server must reach it')
  .option('--image', 'write the build context of the catalog image for air gaps')
  .option('--out <folder>', 'where to write; versions already there are kept (default: dist-catalog, or dist-image)')
  .option('--no-build', 'use the bundle that is already in dist-pkg')
  .action(buildCatalog);

await command.parseAsync().catch((error: Error) => command.error(error.message));

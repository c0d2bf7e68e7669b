const fs = require('node:fs');
const path = require('node:path');

/**
 * Rancher's two webpack configs take a top-level shell/ to mean "this is the dashboard monorepo", and have no
 * option for it. Both ask once, synchronously, while the config is created, so answer "no" for that one path.
 */
module.exports = function withoutLocalShell(createConfig) {
  const { existsSync } = fs;

  fs.existsSync = (file) => path.resolve(String(file)) !== __dirname && existsSync(file);
  try {
    return createConfig();
  } finally {
    fs.existsSync = existsSync;
  }
};

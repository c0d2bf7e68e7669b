// Builds the real dashboard from @rancher/shell. The extension is left out: it loads as a bundle, as in Rancher.
import stockConfig from '@rancher/shell/vue.config.js';
import withoutLocalShell from './shell/without-local-shell.cjs';

const config = withoutLocalShell(() => stockConfig(import.meta.dirname, { excludes: ['proxy-assistant'] }));

export default {
  ...config,
  lintOnSave: false,
  chainWebpack: (chain) => chain.plugins.delete('fork-ts-checker'),
  configureWebpack(webpack) {
    config.configureWebpack(webpack);
    // Builds faster, and stack traces stay readable.
    webpack.devtool = false;
    webpack.optimization.minimize = false;
  },
};

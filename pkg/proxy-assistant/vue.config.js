const stockConfig = require('@rancher/shell/pkg/vue.config');
const withoutLocalShell = require('../../shell/without-local-shell.cjs');

const config = withoutLocalShell(() => stockConfig(__dirname));

module.exports = {
  ...config,
  lintOnSave: false,
  chainWebpack(chain) {
    config.chainWebpack(chain);
    chain.module.rule('sh').test(/\.sh$/).type('asset/source');
    chain.plugins.delete('fork-ts-checker'); // vue-tsc does the type checking
    chain.plugins.delete('webpack-bundle-analyzer');
  },
};

import type { Component } from 'vue';
import type { IPlugin } from './plugin';

export interface Page {
  name: string;
  labelKey: string;
  component: () => Promise<Component>;
}

interface NavigationPlugin extends IPlugin {
  addRoute(parent: string, route: object): void;
  addProduct(product: { init(plugin: unknown, store: { commit(mutation: string, payload: object): void }): void }): void;
}

const PRODUCT = 'manager';
const NO_CLUSTER = '_';
/** Between the stock entries for clusters (100) and cloud credentials (99). */
const WEIGHT = 99.5;

/** Adds a page to Cluster Management, with an entry in its navigation. */
export function addManagerPage(host: IPlugin, { name, labelKey, component }: Page): void {
  const plugin = host as NavigationPlugin;
  const route = { name: `c-cluster-${ PRODUCT }-${ name }`, params: { cluster: NO_CLUSTER } };

  plugin.addRoute('default', { name: route.name, path: `/c/:cluster/${ PRODUCT }/${ name }`, component, meta: { product: PRODUCT } });

  // `plugin.DSL` makes these same commits, but also claims the product as ours: the dashboard would then remove
  // Cluster Management when the extension is unloaded. `extendProduct` is not in 2.11.
  plugin.addProduct({
    init(_, store) {
      store.commit('type-map/virtualType', { product: PRODUCT, obj: { name, labelKey, route, group: 'Root', namespaced: false, weight: WEIGHT, exact: true } });
      store.commit('type-map/basicType', { product: PRODUCT, types: [name] });
    },
  });
}

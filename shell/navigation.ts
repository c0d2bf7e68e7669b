import type { Component } from 'vue';
import type { IPlugin } from './plugin';

export interface Page {
  name: string;
  labelKey: string;
  component: () => Promise<Component>;
}

/** Adds a page to Cluster Management, with an entry in its navigation. */
export function addManagerPage(plugin: IPlugin, page: Page): void {
  void plugin;
  void page;
}

// Stands in for the dashboard around a view: its Vuex store, router, strings and directives.
import fs from 'node:fs';
import cleanHtml from '@shell/directives/clean-html';
import { mount } from '@vue/test-utils';
import IntlMessageFormat from 'intl-messageformat';
import { onTestFinished } from 'vitest';
import { defineComponent, h, reactive } from 'vue';
import { createMemoryHistory, createRouter } from 'vue-router';
import { createStore } from 'vuex';
import { WebSocket } from 'ws';
import { parse } from 'yaml';
import type { SandboxOptions } from '~/sandbox/options';
import { pinia } from '~/pkg/proxy-assistant/pinia';

const STRINGS = parse(fs.readFileSync('pkg/proxy-assistant/l10n/en-us.yaml', 'utf8'));

/** One of our keys without a string fails the test. The dashboard's own keys stand for themselves. */
export function translate(key: string, args?: object): string {
  const message = key.split('.').reduce((parent, name) => parent?.[name], STRINGS);

  if (typeof message !== 'string' && key.startsWith('proxyAssistant.')) {
    throw new Error(`There is no string for ${ key }.`);
  }

  return message?.includes('{') ? new IntlMessageFormat(message, 'en-us').format(args) as string : message ?? key;
}

// There is no layout here, so every view counts as on screen.
Object.defineProperty(HTMLElement.prototype, 'offsetWidth', { value: 1000 });
globalThis.ResizeObserver = class {
  constructor(private readonly report: (entries: object[]) => void) {}

  observe(target: Element) {
    this.report([{ target }]);
  }

  unobserve() {}

  disconnect() {}
};

const sandboxHosts = new Set<string>();

/** Without a sandbox the page's origin is happy-dom's localhost:3000, where any program may listen. */
function onlySandbox(url: string): string {
  if (!sandboxHosts.has(new URL(url).host)) {
    throw new Error(`${ url } is not a running sandbox. Call useSandbox() first.`);
  }

  return url;
}

window.happyDOM.settings.fetch.interceptor = { beforeAsyncRequest: async ({ request }) => void onlySandbox(request.url) };
globalThis.WebSocket = class extends WebSocket {
  constructor(url: string) {
    super(onlySandbox(url));
  }
};

export interface HostOptions {
  props?: object;
  slots?: object;
  provide?: object;
  /** Rancher's settings by name. */
  settings?: Record<string, string>;
  /** What the dashboard has loaded, by Steve type and then id. The returned `objects` can be changed while the view is up. */
  objects?: Record<string, Record<string, object>>;
  /** The types that the user may write. Default: all. */
  writable?: string[];
  getters?: Record<string, () => unknown>;
  actions?: Record<string, (context: unknown, payload: unknown) => unknown>;
  url?: string;
}

const SETTINGS = { 'server-url': 'https://rancher.example.com', 'server-version': 'v2.15.0', cacerts: '', 'agent-tls-mode': 'system-store', 'system-default-registry': '' };

export async function mountView(view, { props, slots, provide, settings, writable, getters, actions, url = '/', ...given }: HostOptions = {}) {
  const objects = reactive({
    'management.cattle.io.setting': Object.fromEntries(Object.entries({ ...SETTINGS, ...settings }).map(([id, value]) => [id, { id, value }])),
    ...given.objects,
  });
  const store = createStore({
    actions,
    getters: {
      'i18n/t': () => translate,
      'resource-fetch/manualRefreshIsLoading': () => false,
      'resource-fetch/isTooManyItemsToAutoUpdate': () => false,
      'i18n/exists': () => () => true,
      'i18n/withFallback': () => translate,
      'prefs/get': () => (name) => (name === 'per-page' ? 100 : undefined),
      'management/byId': () => (type, id) => objects[type]?.[id],
      'management/schemaFor': () => (type) => ({ resourceMethods: writable?.includes(type) ?? true ? ['GET', 'PUT'] : ['GET'] }),
      ...getters,
    },
  });
  const router = createRouter({ history: createMemoryHistory(), routes: [{ path: '/:rest(.*)*', component: { render: () => null } }] });

  await router.push(url);
  const wrapper = mount(view, {
    props,
    slots,
    attachTo: document.body,
    global: {
      plugins: [store, router, (app) => Object.assign(app.config.globalProperties, { t: translate })],
      provide,
      // Vue's own warning prints every ancestor's props.
      config: { warnHandler: (message) => console.warn(message) },
      components: { t: { props: ['k'], render: ({ k }) => h('span', translate(k)) } },
      directives: { cleanHtml, cleanTooltip: {}, strippedAriaLabel: {}, focus: {}, t: {}, uiContext: {}, closePopper: {}, trimWhitespace: {}, shortkey: {} },
    },
  });

  onTestFinished(() => {
    wrapper.unmount();
    // The extension has one Pinia, which would carry a store's state into the next test.
    pinia._s.forEach((each) => each.$dispose());
    pinia.state.value = {};
  });

  return { wrapper, objects, router };
}

/** Runs a composable or a store inside a view. */
export async function mountSetup<Result>(setup: () => Result, options?: HostOptions) {
  let result: Result;
  const mounted = await mountView(defineComponent(() => {
    result = setup();

    return () => null;
  }), options);

  return { ...mounted, result };
}

/** Starts a sandbox and makes it the page's origin, so that the real API readers reach it. */
export async function useSandbox(options: SandboxOptions = {}) {
  const { startSandbox } = await import('~/sandbox/start-sandbox');
  const sandbox = await startSandbox({ ...options, extension: false });

  window.happyDOM.setURL(sandbox.url);
  sandboxHosts.add(location.host);
  onTestFinished(() => {
    sandboxHosts.delete(new URL(sandbox.url).host);

    return sandbox.stop();
  });

  return sandbox;
}

import { createPinia } from 'pinia';

/** The dashboard has no Pinia. Pass this instance to each store; never install it on the host's app. */
export const pinia = createPinia();

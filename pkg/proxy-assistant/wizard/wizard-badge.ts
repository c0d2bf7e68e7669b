import { ref } from 'vue';

/** The tab's `error`. The stock form keeps its tabs in reactive data, which unwraps and tracks a ref. */
export const wizardHasError = ref(false);

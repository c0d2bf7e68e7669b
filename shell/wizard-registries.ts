import type { ClusterModel } from './cluster';
import { findForm } from './wizard';

/** The form's own hooks replace or merge the registry entries at 99. An entry made before that would cost the user's registry secret. */
const AFTER_ALL_OTHER_HOOKS = 1000;

type Registries = { registries?: { configs?: unknown } };

/** Lets the caller change the registry entries of the stock cluster form as it saves, or opens its YAML editor. */
export function editRegistriesOnSave(edit: (configs: unknown, cluster: ClusterModel, opened?: ClusterModel) => object): void {
  const form = findForm();

  form?.registerBeforeHook?.(() => {
    const rkeConfig = form.value?.spec.rkeConfig as Registries | undefined;

    if (form.value && rkeConfig) {
      const configs = edit(rkeConfig.registries?.configs, form.value, form.initialValue);

      if (JSON.stringify(configs) !== JSON.stringify(rkeConfig.registries?.configs ?? {})) {
        rkeConfig.registries = { ...rkeConfig.registries, configs };
      }
    }
  }, 'proxy-assistant-registries', AFTER_ALL_OTHER_HOOKS);
}

import { computed, reactive, shallowRef } from 'vue';
import { sameVariables } from '~/pkg/core/edit/review/same-variables';
import { envEntries, isProxyVariable } from '~/pkg/core/model/env';
import type { EnvVar } from '~/pkg/core/model/types';
import { extendList, mergeVariables } from '~/pkg/core/edit/edit-variables';
import { ReadError } from '~/pkg/core/formats/read/read-error';
import { useT } from '~/shell/i18n';
import { CONFIG_LIMIT } from '~/pkg/core/model/limits';
import type { ProxyForm } from '../use-proxy-form';

export interface Fill {
  /** What the last fill did; empty once the variables have changed again. */
  readonly notes: string[];
  /** Why the last text could not be read. */
  problem: string;
  fromText(source: string | File): Promise<boolean>;
  withVariables(env: EnvVar[], notes: string[]): void;
  undo(): void;
}

/** One byte past the limit is enough for the reader to refuse a file, however large. */
async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.slice(0, CONFIG_LIMIT.bytes + 1).arrayBuffer());
}

/** Fills the form in one step, which can be undone. */
export function useFill(form: ProxyForm): Fill {
  const t = useT();
  const last = shallowRef<{ before: EnvVar[]; after: EnvVar[]; notes: string[] }>();

  const fill = reactive({
    notes: computed(() => last.value && sameVariables(last.value.after, form.env) ? last.value.notes : []),
    problem: '',

    withVariables(env: EnvVar[], notes: string[]) {
      last.value = { before: form.env, after: env, notes };
      fill.problem = '';
      form.env = env;
    },

    undo() {
      form.env = last.value?.before ?? form.env;
      last.value = undefined;
    },

    async fromText(source: string | File): Promise<boolean> {
      try {
        const { readConfig } = await import('~/pkg/core/formats/read/read-config');
        const [config, ...others] = readConfig(typeof source === 'string' ? source : await bytesOf(source));
        const variables = envEntries(config?.input.env ?? []).filter(({ name }) => isProxyVariable(name));

        if (!config || others.length || !variables.length) {
          fill.problem = others.length ? t('fill.severalClusters', { count: others.length + 1 }) : t('fill.noVariables');

          return false;
        }
        const extended = config.extended ?? [];
        const incoming = variables.map((variable) => extended.includes(variable.name) ? extendList(form.env, variable) : variable);

        fill.withVariables(mergeVariables(form.env, incoming), [
          t('fill.filled', { names: variables.map(({ name }) => name).join(', ') }),
          ...config.notes,
          ...extended.length ? [t('fill.extended')] : [],
        ]);

        return true;
      } catch (error) {
        fill.problem = error instanceof ReadError ? error.message : t('fill.failed');

        return false;
      }
    },
  });

  return fill;
}

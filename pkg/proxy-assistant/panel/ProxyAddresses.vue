<script setup lang="ts">
import { computed, ref } from 'vue';
import { effectiveValue, proxyReferences } from '~/pkg/core/model/env';
import { isSetByReference, setVariable, type FormVariable } from '~/pkg/core/edit/edit-variables';
import { createFieldWriter } from '~/pkg/core/edit/field-writer';
import { Checkbox } from '~/shell/components';
import { useT } from '~/shell/i18n';
import PanelFindings from './PanelFindings.vue';
import ProxyUrlFields from './ProxyUrlFields.vue';
import { usePanel } from './use-panel';

const t = useT();
const { form, mode } = usePanel();
const http = computed(() => effectiveValue(form.env, 'HTTP_PROXY'));
const https = computed(() => effectiveValue(form.env, 'HTTPS_PROXY'));
const references = computed(() => proxyReferences(form.env).map(({ name }) => name));
const findings = computed(() => form.findings.filter(({ field }) => field !== 'NO_PROXY' && field !== 'serverUrl'));

// Without this, the HTTPS fields would vanish the moment that their text came to equal the HTTP proxy.
const keptApart = ref(false);
const same = computed(() => http.value === https.value && !keptApart.value && !isSetByReference(form.env, 'HTTPS_PROXY'));
const write = createFieldWriter();
let ownHttps: string | undefined;

const modeOf = (name: FormVariable): string => isSetByReference(form.env, name) ? 'view' : mode;

function change(name: FormVariable, value: string): void {
  const names: FormVariable[] = same.value ? ['HTTP_PROXY', 'HTTPS_PROXY'] : [name];

  keptApart.value = !same.value;
  form.env = write(form.env, names, value);
}

function setSame(value: boolean): void {
  keptApart.value = !value;
  if (value) {
    // With only HTTPS_PROXY set, "the same" must not mean "none".
    const shared = http.value || https.value;

    ownHttps = https.value;
    form.env = setVariable(setVariable(form.env, 'HTTP_PROXY', shared), 'HTTPS_PROXY', shared);
  } else if (ownHttps) {
    form.env = setVariable(form.env, 'HTTPS_PROXY', ownHttps);
    ownHttps = undefined;
  }
}
</script>

<template>
  <ProxyUrlFields
    protocol="http"
    :value="http"
    :mode="modeOf('HTTP_PROXY')"
    @update:value="change('HTTP_PROXY', $event)"
  />
  <Checkbox
    :value="same"
    :label="t('address.same')"
    :mode="references.length ? 'view' : mode"
    data-testid="proxy-same-for-https"
    @update:value="setSame"
  />
  <ProxyUrlFields
    v-if="!same"
    protocol="https"
    :value="https"
    :mode="modeOf('HTTPS_PROXY')"
    @update:value="change('HTTPS_PROXY', $event)"
  />
  <p
    v-if="references.length"
    class="mt-10"
  >
    {{ t('address.references', { names: references.join(', ') }) }}
  </p>
  <PanelFindings :findings="findings" />
</template>

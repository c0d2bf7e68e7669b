<script setup lang="ts">
import { computed } from 'vue';
import { CA_ANNOTATION, formatTrustedCa, readTrustedCa, trustedCaOf, type TrustedCa } from '~/pkg/core/cluster';
import { registryNeeds, withRegistryCa } from '~/pkg/core/edit';
import { fields } from '~/pkg/core/model';
import { listOf } from '~/pkg/core/text';
import { Banner, Checkbox } from '~/shell/components';
import { useT } from '~/shell/i18n';
import { editRegistriesOnSave } from '~/shell/wizard-registries';
import { usePanel } from '../panel/use-panel';
import CaField from './CaField.vue';

const t = useT();
const { form, mode } = usePanel();
const stored = computed(() => readTrustedCa(form.cluster));
const chosen = computed(() => stored.value.ca?.registries ?? []);
const pem = computed(() => trustedCaOf(form.context.input));
const isFromProfile = computed(() => Boolean(pem.value) && !stored.value.ca);
const carriesRegistries = form.context.kind === 'custom' || form.context.kind === 'node-driver';

/** An entry in which the user put the CA is theirs, and stays as it is. */
const registries = computed(() => (carriesRegistries && pem.value ? registryNeeds(form.context, pem.value) : [])
  .filter(({ key, hasCa, isManual }) => !isManual && (!hasCa || chosen.value.includes(key))));
const keys = computed(() => registries.value.map(({ key }) => key));
const addsToRegistries = computed({
  get: () => keys.value.every((key) => chosen.value.includes(key)),
  set: (adds) => store({ pem: pem.value, registries: adds ? [...new Set([...chosen.value, ...keys.value])] : [] }),
});
const wasInRegistries = chosen.value.length > 0;
const restartsNodes = computed(() => Boolean(form.clusterId)
  && (pem.value ? registries.value.some(({ key, hasCa }) => hasCa !== chosen.value.includes(key)) : wasInRegistries));

function store(ca: TrustedCa): void {
  form.annotate(CA_ANNOTATION, formatTrustedCa(ca));
}

if (carriesRegistries) {
  const applied: TrustedCa[] = [];

  editRegistriesOnSave((configs, cluster, opened) => {
    const { ca, isNewer } = readTrustedCa(cluster);
    const earlier = [...isNewer ? [] : [readTrustedCa(opened).ca], ...applied].filter((each) => each !== undefined);

    // A save can fail, and be tried again with another CA.
    applied.push(...ca ? [ca] : []);

    // A registry that the user has removed since must not come back.
    return withRegistryCa(configs, earlier, ca && { ...ca, registries: ca.registries.filter((key) => key in fields(configs) || keys.value.includes(key)) });
  });
}
</script>

<template>
  <div
    v-if="form.hasProxy || pem"
    class="mt-10"
  >
    <Banner
      v-if="stored.problem"
      color="warning"
      role="note"
    >
      {{ stored.problem }}
    </Banner>
    <CaField
      v-if="!stored.isNewer"
      :model-value="pem"
      :read-only="mode === 'view' || isFromProfile"
      @update:model-value="store({ pem: $event, registries: chosen })"
    >
      <div
        v-if="keys.length"
        class="mt-10"
        data-testid="proxy-ca-registries"
      >
        <Checkbox
          v-model:value="addsToRegistries"
          :mode="mode"
          :label="t('trust.addToRegistries')"
        />
        <p class="text-label">
          {{ t('trust.registryEffect', { hosts: listOf(keys) }) }}
        </p>
      </div>
      <p
        v-if="pem"
        class="mt-10"
      >
        {{ isFromProfile ? t('trust.fromProfile') : '' }}
        {{ t('trust.seeChecklist') }}
      </p>
    </CaField>
    <Banner
      v-if="restartsNodes"
      color="warning"
      role="status"
    >
      {{ t('trust.registryRestart') }}
    </Banner>
  </div>
</template>

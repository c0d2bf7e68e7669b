<script setup lang="ts">
import { computed } from 'vue';
import { createFieldWriter, findingsByEntry, isSetByReference } from '~/pkg/core/edit';
import { effectiveValue } from '~/pkg/core/model';
import { useT } from '~/shell/i18n';
import EntryList from './EntryList.vue';
import PanelFindings from './PanelFindings.vue';
import { usePanel } from './use-panel';

const t = useT();
const { form, mode } = usePanel();
const write = createFieldWriter();
const findings = computed(() => form.findings.filter(({ field, fact }) => field === 'NO_PROXY' && !fact));
const byEntry = computed(() => findingsByEntry(findings.value, form.env));
</script>

<template>
  <EntryList
    class="mt-10"
    :model-value="effectiveValue(form.env, 'NO_PROXY')"
    :label="t('noProxy.title')"
    :read-only="mode === 'view' || isSetByReference(form.env, 'NO_PROXY')"
    :findings="byEntry"
    :reasons="form.reasons"
    @update:model-value="form.type(write(form.env, ['NO_PROXY'], $event))"
    @finish="form.settle"
  />
  <PanelFindings :findings="findings" />
</template>

<script setup lang="ts">
import type { NodeOptions } from '~/pkg/core/registration';
import { LabeledInput } from '~/shell/components';
import { useT } from '~/shell/i18n';
import { KeyValue, Taints } from '~/shell/list-editors';
import FieldRow from '../ui/FieldRow.vue';

const TEXT_FIELDS = ['nodeName', 'address', 'internalAddress'] as const;

const options = defineModel<NodeOptions>({ required: true });
const t = useT();
</script>

<template>
  <FieldRow>
    <LabeledInput
      v-for="field in TEXT_FIELDS"
      :key="field"
      v-model:value="options[field]"
      :label="t(`command.${ field }`)"
      :data-testid="`proxy-node-${ field }`"
    />
  </FieldRow>
  <KeyValue
    v-model:value="options.labels"
    class="mb-10"
    mode="edit"
    :title="t('command.labels')"
    :add-label="t('command.addLabel')"
    :read-allowed="false"
    :value-multiline="false"
    :protip="false"
  />
  <Taints
    v-model:value="options.taints"
    mode="edit"
  />
</template>

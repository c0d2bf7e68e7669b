<script setup lang="ts">
import type { RangeFact } from '~/pkg/core/cluster';
import { useT } from '~/shell/i18n';
import RangeField from './RangeField.vue';
import { usePanel } from './use-panel';

const TEST_IDS: Record<RangeFact, string> = { nodeNetworks: 'nodeRange', clusterCidrs: 'clusterCidr', serviceCidrs: 'serviceCidr' };

defineProps<{ fact: RangeFact }>();
const t = useT();
const { form, mode } = usePanel();
</script>

<template>
  <RangeField
    :model-value="form.stated.facts[fact]"
    :label="t(`stated.${ fact }`)"
    :placeholder="t(`stated.${ fact }Example`)"
    :mode="form.stated.isNewer ? 'view' : mode"
    :data-testid="`proxy-stated-${ TEST_IDS[fact] }`"
    @update:model-value="form.state({ [fact]: $event })"
  />
</template>

<script setup lang="ts">
import { computed } from 'vue';
import { unreadableRanges } from '~/pkg/core/cluster/known-facts';
import { distributionOf } from '~/pkg/core/model/distribution';
import { Checkbox, LabeledInput } from '~/shell/components';
import { useT } from '~/shell/i18n';
import FieldRow from '../ui/FieldRow.vue';
import { useLookupsStore } from './lookups-store';
import { usePanel } from './use-panel';

type RangeField = 'nodeRange' | 'clusterCidr' | 'serviceCidr';

const t = useT();
const { form } = usePanel();
const lookups = useLookupsStore();
const fields = computed<RangeField[]>(() => form.context.kind === 'registered' ? ['nodeRange', 'clusterCidr', 'serviceCidr'] : ['nodeRange']);
const unreadable = computed(() => fields.value.flatMap((field) => unreadableRanges(form.stated[field])));
const mayGainWindowsNodes = computed(() => form.context.kind === 'custom' && distributionOf(form.context.input) !== 'k3s');

const nodesNote = computed(() => {
  const { nodes } = lookups;

  if (nodes.state === 'failed') {
    return t('stated.nodesFailed', { reason: nodes.reason });
  }
  if (nodes.state === 'read') {
    return t('stated.nodesRead', { count: nodes.value.servers + nodes.value.agents });
  }

  return t(nodes.state === 'loading' ? 'stated.nodesLoading' : 'stated.nodesUnknown');
});
</script>

<template>
  <FieldRow>
    <LabeledInput
      v-for="field in fields"
      :key="field"
      v-model:value="form.stated[field]"
      :label="t(`stated.${ field }`)"
      :placeholder="t(`stated.${ field }Example`)"
      :data-testid="`proxy-stated-${ field }`"
      spellcheck="false"
    />
  </FieldRow>
  <p
    class="note"
    data-testid="proxy-nodes-note"
  >
    {{ unreadable.length ? t('stated.unreadable', { text: unreadable.join(', ') }) : nodesNote }}
  </p>
  <Checkbox
    v-if="mayGainWindowsNodes"
    v-model:value="form.stated.windowsNodes"
    class="mt-10"
    :label="t('stated.windowsNodes')"
  />
</template>

<style lang="scss" scoped>
.note {
  color: var(--input-label);
  overflow-wrap: anywhere;
}
</style>

<script setup lang="ts">
import { computed } from 'vue';
import type { Finding, ProxyInput } from '~/pkg/core/model/types';
import { withoutTwins } from '~/pkg/core/edit/twin-findings';
import { Checkbox } from '~/shell/components';
import { useT } from '~/shell/i18n';
import SaveNotice from './SaveNotice.vue';

const props = defineProps<{ blocking: Finding[]; input: ProxyInput }>();
const saveAnyway = defineModel<boolean>('saveAnyway', { required: true });
const t = useT();
const errors = computed(() => withoutTwins(props.blocking, props.input));
</script>

<template>
  <SaveNotice
    color="error"
    :title="t(saveAnyway ? 'hold.accepted' : 'hold.held', { count: errors.length })"
    :text="errors[0]?.message ?? ''"
    data-testid="proxy-save-hold"
  >
    <slot />
    <Checkbox
      v-model:value="saveAnyway"
      :label="t('hold.saveAnyway')"
      use-body-text-color
      data-testid="proxy-save-anyway"
    />
  </SaveNotice>
</template>

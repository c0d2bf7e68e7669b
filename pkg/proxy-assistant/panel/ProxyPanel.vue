<script setup lang="ts">
import { computed, provide, ref } from 'vue';
import { usesProxy } from '~/pkg/core/model/env';
import { withoutTwins } from '~/pkg/core/edit/twin-findings';
import { useT } from '~/shell/i18n';
import FillControls from './fill/FillControls.vue';
import PanelSection from '../ui/PanelSection.vue';
import NeededEntries from './NeededEntries.vue';
import NoProxyList from './NoProxyList.vue';
import ProxyAddresses from './ProxyAddresses.vue';
import ServerUrl from './ServerUrl.vue';
import StatedFacts from './StatedFacts.vue';
import { PANEL } from './use-panel';
import type { ProxyForm } from './use-proxy-form';

const props = defineProps<{ form: ProxyForm; readOnly?: boolean }>();
const t = useT();
const fillControls = ref<InstanceType<typeof FillControls>>();
const hasProxy = computed(() => usesProxy(props.form.env));

provide(PANEL, { form: props.form, mode: props.readOnly ? 'view' : 'edit' });

const announcement = computed(() => {
  const serious = withoutTwins(props.form.findings.filter(({ severity }) => severity !== 'hint'), props.form.context.input);
  const errors = serious.filter(({ severity }) => severity === 'error');
  const counts = t('findings.counts', { errors: errors.length, warnings: serious.length - errors.length });

  return `${ counts } ${ (errors[0] ?? serious[0])?.message ?? '' }`;
});
</script>

<template>
  <div
    data-testid="proxy-panel"
    @paste.capture="fillControls?.interceptPaste($event)"
  >
    <p
      class="sr-only"
      role="status"
      data-testid="proxy-findings-announcement"
      v-text="announcement"
    />
    <PanelSection
      class="first"
      :title="t('address.title')"
      :help="t('address.help')"
    >
      <FillControls
        v-if="!readOnly"
        ref="fillControls"
      />
      <ProxyAddresses />
    </PanelSection>
    <PanelSection :title="t('noProxy.title')">
      <NoProxyList />
    </PanelSection>
    <PanelSection
      v-if="hasProxy"
      :title="t('needed.title')"
    >
      <StatedFacts v-if="!readOnly" />
      <NeededEntries />
    </PanelSection>
    <PanelSection :title="t('serverUrl.title')">
      <ServerUrl />
    </PanelSection>
  </div>
</template>

<style lang="scss" scoped>
.first {
  margin-top: 0;
}
</style>

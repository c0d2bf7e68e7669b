<script setup lang="ts">
import { defineAsyncComponent, nextTick, ref } from 'vue';
import { writeAgentVariables } from '~/shell/agent-variables';
import { useStoredCluster, type ClusterModel } from '~/shell/cluster';
import { useT } from '~/shell/i18n';
import { useWizard } from '~/shell/wizard';
import { showTab, useFooterSlot } from '~/shell/wizard-footer';
import { keepEnterKey } from '~/shell/wizard-keys';
import ChangeReview from '../change/ChangeReview.vue';
import SaveHold from '../change/SaveHold.vue';
import SaveNotice from '../change/SaveNotice.vue';
import { useProxyForm } from '../panel/use-proxy-form';
import { useVisibility } from '../ui/use-visibility';
import { useSaveGuard } from './use-save-guard';

const ProxyPanel = defineAsyncComponent(() => import('../panel/ProxyPanel.vue'));
const ProxyTools = defineAsyncComponent(() => import('../tools/ProxyTools.vue'));

const props = defineProps<{ cluster: ClusterModel }>();
const t = useT();
const root = ref<HTMLElement>();
const { visible, wasShown } = useVisibility(root);
const footer = useFooterSlot(root);
const wizard = useWizard();
const stored = useStoredCluster(() => props.cluster);
const isSaved = wizard.mode !== 'create';

const form = useProxyForm({
  edited: () => wizard.withUnsavedFields(props.cluster),
  stored: () => isSaved ? stored.value : undefined,
  clusterId: () => isSaved ? props.cluster.status?.clusterName : undefined,
  write: (env) => writeAgentVariables(props.cluster, env),
});

useSaveGuard(wizard, form, () => Boolean(footer.value));

async function showReview(): Promise<void> {
  showTab(root.value);
  await nextTick();
  root.value?.querySelector<HTMLElement>('.review')?.focus();
}
</script>

<template>
  <div
    ref="root"
    @keydown.enter="keepEnterKey"
  >
    <ProxyPanel
      v-if="wasShown"
      :form="form"
      :read-only="wizard.mode === 'view'"
    />
    <ChangeReview
      v-if="form.review"
      class="review"
      :review="form.review"
    />
    <ProxyTools
      v-if="wasShown"
      :context="form.context"
      :cluster-id="form.clusterId"
      first="command"
    />
    <Teleport
      v-if="wizard.mode !== 'view'"
      :key="String(Boolean(footer))"
      :to="footer"
      :disabled="!footer"
    >
      <SaveHold
        v-if="form.blocking.length"
        v-model:save-anyway="form.saveAnyway"
        :blocking="form.blocking"
        :input="form.context.input"
        @keydown.enter="keepEnterKey"
      >
        <button
          v-if="!visible"
          type="button"
          class="btn btn-sm role-secondary"
          @click="showTab(root)"
        >
          {{ t('hold.show') }}
        </button>
      </SaveHold>
      <SaveNotice
        v-else-if="form.review && footer"
        color="info"
        :title="t('review.notice')"
        :text="form.review.effects[0] ?? ''"
        data-testid="proxy-change-notice"
        @keydown.enter="keepEnterKey"
      >
        <button
          type="button"
          class="btn btn-sm role-secondary"
          @click="showReview"
        >
          {{ t('review.show', { count: form.review.warnings.length }) }}
        </button>
      </SaveNotice>
    </Teleport>
  </div>
</template>

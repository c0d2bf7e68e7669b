<script setup lang="ts">
import { onBeforeUnmount, onMounted, ref, watch } from 'vue';
import { envEntries } from '~/pkg/core/model/env';
import { inputFromCluster } from '~/pkg/core/cluster/from-cluster';
import type { EnvVar } from '~/pkg/core/model/types';
import ChangeReview from '../change/ChangeReview.vue';
import SaveHold from '../change/SaveHold.vue';
import ProxyPanel from '../panel/ProxyPanel.vue';
import { useProxyForm } from '../panel/use-proxy-form';
import ProxyTools from '../tools/ProxyTools.vue';
import { useEditorStore } from './editor-store';
import EditorActions from './EditorActions.vue';

const props = defineProps<{ cluster: { spec?: object }; clusterId: string }>();
const emit = defineEmits<{ close: [saved: boolean] }>();
const editor = useEditorStore();
const root = ref<HTMLElement>();
const withVariables = (agentEnvVars: EnvVar[]): object => ({ ...props.cluster, spec: { ...props.cluster.spec, agentEnvVars } });

editor.begin(envEntries(inputFromCluster(props.cluster).env));

const form = useProxyForm({
  edited: () => withVariables(editor.draft),
  stored: () => withVariables(editor.baseline),
  clusterId: () => props.clusterId,
  write: editor.change,
});

watch(() => editor.progress.step, (step) => step === 'saved' && emit('close', true));
onMounted(() => root.value?.focus({ preventScroll: true }));
onBeforeUnmount(() => editor.begin([]));
</script>

<template>
  <div
    ref="root"
    class="editor"
    tabindex="-1"
    data-testid="proxy-editor"
  >
    <ProxyPanel
      :form="form"
      :inert="editor.progress.step === 'saving'"
    />
    <ChangeReview
      v-if="form.review"
      :review="form.review"
    />
    <SaveHold
      v-if="form.blocking.length"
      v-model:save-anyway="form.saveAnyway"
      :blocking="form.blocking"
      :input="form.context.input"
    />
    <EditorActions
      :cluster-id="clusterId"
      :cluster-name="form.context.name ?? clusterId"
      :can-save="Boolean(form.review) && !form.holdsSave"
      @cancel="emit('close', false)"
    />
    <ProxyTools
      :context="form.context"
      :cluster-id="clusterId"
      first="command"
    />
  </div>
</template>

<style lang="scss" scoped>
.editor {
  outline: none;
}
</style>

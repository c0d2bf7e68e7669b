<script setup lang="ts">
import { computed } from 'vue';
import { installerIgnoresProxy } from '~/pkg/core/cluster/rancher-release';
import type { ClusterContext } from '~/pkg/core/model/cluster-context';
import { maskVariables } from '~/pkg/core/proxy/secrets/mask-variables';
import { agentVariables } from '~/pkg/core/registration/agent-variables';
import { useT } from '~/shell/i18n';
import CodeBlock from '../ui/CodeBlock.vue';
import CommandPreview from './CommandPreview.vue';

const props = defineProps<{ context: ClusterContext; clusterId?: string }>();
const t = useT();
const machineVariables = computed(() => maskVariables(agentVariables(props.context)).map(({ name, value }) => `${ name }=${ value }`).join('\n'));
const nodeDriverKey = computed(() => installerIgnoresProxy(props.context.input) ? 'command.nodeDriverUnexported' : 'command.nodeDriver');
</script>

<template>
  <div
    v-if="context.kind === 'node-driver'"
    data-testid="proxy-no-command"
  >
    <p>{{ t(machineVariables ? nodeDriverKey : 'command.nodeDriverEmpty') }}</p>
    <CodeBlock
      v-if="machineVariables"
      :text="machineVariables"
      :label="t('command.machineVariables')"
    />
    <p>{{ t('command.serverProxyApplies') }}</p>
  </div>
  <CommandPreview
    v-else
    :context="context"
    :cluster-id="clusterId"
  />
</template>

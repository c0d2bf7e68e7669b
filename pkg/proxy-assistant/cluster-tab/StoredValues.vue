<script setup lang="ts">
import { computed } from 'vue';
import { checkConfig } from '~/pkg/core/check/check-config';
import type { ClusterContext } from '~/pkg/core/model/cluster-context';
import { envEntries, isProxyVariable, isReference } from '~/pkg/core/model/env';
import { withoutTwins } from '~/pkg/core/edit/twin-findings';
import { maskProxyValue } from '~/pkg/core/proxy/secrets/mask';
import { useT } from '~/shell/i18n';
import FindingList from '../findings/FindingList.vue';
import ServerUrlAdvice from '../findings/ServerUrlAdvice.vue';
import ActionRow from '../ui/ActionRow.vue';
import CommaList from '../ui/CommaList.vue';

const props = defineProps<{ context: ClusterContext }>();
const t = useT();
const isLocal = computed(() => props.context.kind === 'local');
const variables = computed(() => envEntries(props.context.input.env).filter(({ name }) => isProxyVariable(name)));
const findings = computed(() => withoutTwins(checkConfig(props.context.input), props.context.input));
const serious = computed(() => findings.value.filter(({ severity }) => severity !== 'hint'));
const hints = computed(() => findings.value.filter(({ severity }) => severity === 'hint'));
</script>

<template>
  <div>
    <ActionRow>
      <h3>{{ t(isLocal ? 'stored.serverTitle' : 'stored.title') }}</h3>
      <slot />
    </ActionRow>
    <dl
      v-if="variables.length"
      data-testid="proxy-stored-values"
    >
      <template
        v-for="(variable, index) in variables"
        :key="index"
      >
        <dt>{{ variable.name }}</dt>
        <dd v-if="isReference(variable)">
          {{ t('stored.reference') }}
        </dd>
        <dd v-else>
          <CommaList :text="maskProxyValue(variable.value)" />
        </dd>
      </template>
    </dl>
    <p v-else>
      {{ t(isLocal && !context.serverEnv ? 'stored.serverUnknown' : 'stored.none') }}
    </p>
    <div data-testid="proxy-stored-findings">
      <FindingList :findings="serious" />
      <ServerUrlAdvice v-if="serious.some(({ field }) => field === 'serverUrl')" />
      <details v-if="hints.length">
        <summary>{{ t('stored.hints', { count: hints.length }) }}</summary>
        <FindingList :findings="hints" />
      </details>
    </div>
  </div>
</template>

<style lang="scss" scoped>
h3 {
  margin: 0;
}

dl {
  display: grid;
  grid-template-columns: max-content 1fr;
  gap: 4px 16px;
  margin: 0 0 8px;
}

dt {
  color: var(--input-label);
}

dd {
  margin: 0;
  font-family: monospace;
  overflow-wrap: anywhere;
}

summary {
  display: list-item;
  cursor: pointer;
}
</style>

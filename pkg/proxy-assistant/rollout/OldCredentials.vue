<script setup lang="ts">
import type { OldCredentialUse } from '~/pkg/core/status/rollout';
import { Banner } from '~/shell/components';
import { useT } from '~/shell/i18n';

defineProps<{ use?: OldCredentialUse }>();
const t = useT();
</script>

<template>
  <div role="status">
    <Banner
      v-if="use"
      :color="use.using.length || use.unchecked.length ? 'warning' : 'info'"
      data-testid="proxy-rollout-credentials"
    >
      <div>
        <p><strong>{{ use.summary }}</strong></p>
        <template
          v-for="list in (['using', 'unchecked'] as const)"
          :key="list"
        >
          <p v-if="list === 'unchecked' && use.unchecked.length">
            {{ t('rollout.credentials.unchecked') }}
          </p>
          <ul
            v-if="use[list].length"
            :data-list="list"
          >
            <li
              v-for="({ name, reason }, index) in use[list]"
              :key="index"
            >
              {{ name }}: {{ reason }}
            </li>
          </ul>
        </template>
      </div>
    </Banner>
    <p v-else>
      {{ t('rollout.credentials.checking') }}
    </p>
  </div>
</template>

<style lang="scss" scoped>
ul {
  margin: 6px 0;
  padding-left: 20px;
  line-height: 1.6;
}
</style>

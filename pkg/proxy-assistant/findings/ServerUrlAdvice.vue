<script setup lang="ts">
import { useT } from '~/shell/i18n';
import { SERVER_URL_SETTING_PATH, useServerUrlAccess } from '~/shell/settings';

const t = useT();
const access = useServerUrlAccess();
</script>

<template>
  <p data-testid="proxy-server-url-advice">
    <!-- A new tab, so that an unsaved form is not lost. -->
    <router-link
      v-if="access === 'editable'"
      :to="SERVER_URL_SETTING_PATH"
      target="_blank"
    >
      {{ t('serverUrl.editable') }}
      <i
        class="icon icon-external-link"
        aria-hidden="true"
      />
    </router-link>
    <template v-else>
      {{ t(`serverUrl.${ access }`) }}
    </template>
  </p>
</template>

<script setup lang="ts">
import { computed } from 'vue';
import { managingTool } from '~/pkg/core/edit';
import { Banner } from '~/shell/components';
import { useT } from '~/shell/i18n';
import type { StoredProfile } from './profiles-store';

const props = defineProps<{ stored?: StoredProfile }>();
const t = useT();
const tool = computed(() => managingTool(props.stored?.configMap.metadata));
</script>

<template>
  <Banner
    v-if="tool"
    color="warning"
    data-testid="proxy-profile-managed"
  >
    {{ t('profiles.managed', { tool }) }}
  </Banner>
</template>

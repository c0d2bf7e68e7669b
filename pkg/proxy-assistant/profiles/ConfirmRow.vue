<script setup lang="ts">
import { Banner } from '~/shell/components';
import ActionRow from '../ui/ActionRow.vue';

defineProps<{ confirm: string; cancel: string; error?: string; busy?: boolean }>();
defineEmits<{ confirm: []; cancel: [] }>();
</script>

<template>
  <Banner
    v-if="error"
    color="error"
    role="alert"
    data-testid="proxy-profile-error"
  >
    {{ error }}
  </Banner>
  <ActionRow class="mt-20">
    <button
      type="button"
      class="btn role-secondary"
      data-testid="proxy-profile-cancel"
      :disabled="busy"
      @click="$emit('cancel')"
    >
      {{ cancel }}
    </button>
    <button
      type="button"
      class="btn role-primary"
      data-testid="proxy-profile-confirm"
      :aria-busy="busy"
      @click="$emit('confirm')"
    >
      {{ confirm }}
    </button>
  </ActionRow>
</template>

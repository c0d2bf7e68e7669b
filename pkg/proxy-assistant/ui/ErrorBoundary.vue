<script setup lang="ts">
import { onErrorCaptured, ref } from 'vue';
import { useT } from '~/shell/i18n';

const t = useT();
const failed = ref(false);

// Left to travel on, an error of ours would replace the stock page with the dashboard's error page.
onErrorCaptured((error) => {
  console.error(error);
  failed.value = true;

  return false;
});
</script>

<template>
  <p
    v-if="failed"
    role="alert"
    class="fault"
    data-testid="proxy-fault"
  >
    <i
      class="icon icon-warning text-warning"
      aria-hidden="true"
    />
    {{ t('ui.fault') }}
  </p>
  <slot v-else />
</template>

<style lang="scss" scoped>
.fault {
  margin: 10px 0;
}
</style>

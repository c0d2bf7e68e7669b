<script setup lang="ts">
import { ref } from 'vue';

defineProps<{ title: string; text: string }>();
const heading = ref<HTMLElement>();

defineExpose({ focus: () => heading.value?.focus() });
</script>

<template>
  <div class="page-heading">
    <div class="words">
      <h1
        ref="heading"
        tabindex="-1"
      >
        {{ title }}
      </h1>
      <p>{{ text }}</p>
    </div>
    <slot />
  </div>
</template>

<style lang="scss" scoped>
.page-heading {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 10px;
  margin-bottom: 16px;
}

.words {
  flex: 1 1 300px;
}

h1 {
  margin: 0 0 4px;
  outline: none;
}
</style>

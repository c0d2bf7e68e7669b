<script setup lang="ts">
/** The engine's sentences put commands between backticks. */
defineProps<{ text: string }>();
</script>

<template>
  <component
    :is="index % 2 ? 'code' : 'span'"
    v-for="(part, index) in text.split(/`([^`]+)`/)"
    :key="index"
  >
    {{ part }}
  </component>
</template>

<style lang="scss" scoped>
code {
  display: inline;
  padding: 0 3px;
  font-size: 12px;
}
</style>

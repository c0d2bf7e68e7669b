<script setup lang="ts">
defineProps<{ text: string; label: string }>();
</script>

<template>
  <pre
    class="code-block"
    role="region"
    tabindex="0"
    :aria-label="label"
    v-text="text"
  />
</template>

<style lang="scss" scoped>
.code-block {
  max-height: 24em;
  margin: 10px 0;
  overflow: auto;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>

<script setup lang="ts">
defineProps<{ text: string }>();

/** Where a long list may wrap. */
const AFTER_COMMA = /(?<=,)/;
</script>

<template>
  <span
    v-for="(entry, index) in text.split(AFTER_COMMA)"
    :key="index"
  >{{ entry }}<wbr></span>
</template>

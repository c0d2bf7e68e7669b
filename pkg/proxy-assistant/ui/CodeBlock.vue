<script setup lang="ts">
import { computed } from 'vue';

const props = defineProps<{ text: string; label: string; mark?: string }>();

/** Odd pieces are the marked text. */
const pieces = computed(() => props.mark ? props.text.split(props.mark).flatMap((piece) => [props.mark, piece]).slice(1) : [props.text]);
</script>

<template>
  <pre
    class="code-block"
    role="region"
    tabindex="0"
    :aria-label="label"
  ><component
    :is="index % 2 ? 'mark' : 'span'"
    v-for="(piece, index) in pieces"
    :key="index"
  >{{ piece }}</component></pre>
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

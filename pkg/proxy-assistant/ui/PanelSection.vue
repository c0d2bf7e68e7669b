<script setup lang="ts">
defineProps<{ title: string; help?: string }>();
</script>

<template>
  <div
    class="panel-section"
    role="group"
    tabindex="-1"
    :aria-label="title"
  >
    <h3>{{ title }}</h3>
    <p
      v-if="help"
      class="help"
    >
      {{ help }}
    </p>
    <slot />
  </div>
</template>

<style lang="scss" scoped>
.panel-section {
  margin-top: 24px;
  outline: none;
}

h3 {
  margin-bottom: 8px;
}

.help {
  margin-bottom: 10px;
  color: var(--input-label);
}
</style>

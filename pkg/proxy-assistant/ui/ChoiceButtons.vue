<script setup lang="ts" generic="Value extends string">
import { ButtonGroup } from '~/shell/components';

defineProps<{ label: string; choices: { value: string; label: string }[] }>();
const chosen = defineModel<Value>({ required: true });
</script>

<template>
  <ButtonGroup
    v-model:value="chosen"
    class="choice-buttons"
    role="group"
    size="small"
    inactive-class="role-secondary"
    active-class="role-primary"
    :aria-label="label"
    :options="choices"
  />
</template>

<style lang="scss" scoped>
.choice-buttons {
  display: flex;
  flex-wrap: wrap;
  row-gap: 4px;
}
</style>

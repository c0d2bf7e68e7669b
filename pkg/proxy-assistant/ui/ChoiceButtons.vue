<script setup lang="ts" generic="Value extends string">
import { ButtonGroup } from '~/shell/components';

defineProps<{ modelValue: Value; label: string; choices: { value: string; label: string }[] }>();
// Not `defineModel`, which would hide a click on the chosen button.
defineEmits<{ 'update:modelValue': [value: Value] }>();
</script>

<template>
  <ButtonGroup
    :value="modelValue"
    class="choice-buttons"
    role="group"
    size="small"
    inactive-class="role-secondary"
    active-class="role-primary"
    :aria-label="label"
    :options="choices"
    @update:value="$emit('update:modelValue', $event)"
  />
</template>

<style lang="scss" scoped>
.choice-buttons {
  display: flex;
  flex-wrap: wrap;
  row-gap: 4px;
}
</style>

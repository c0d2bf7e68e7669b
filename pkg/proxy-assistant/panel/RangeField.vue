<script setup lang="ts">
import { ref, watch } from 'vue';
import { splitRanges } from '~/pkg/core/cluster';
import { LabeledInput } from '~/shell/components';
import { useTypedValue } from './use-typed-value';

/** One line for any number of addresses and ranges. `rangeFindings` tells which of them cannot be used. */
const props = defineProps<{ modelValue: string[]; label: string; placeholder?: string; mode?: string }>();
const emit = defineEmits<{ 'update:modelValue': [ranges: string[]] }>();
const text = ref(props.modelValue.join(', '));
const typed = useTypedValue(() => props.modelValue.join(), (value) => emit('update:modelValue', splitRanges(value)));

watch(() => props.modelValue.join(), (ranges) => {
  if (splitRanges(typed.get()).join() === ranges && splitRanges(text.value).join() !== ranges) {
    text.value = props.modelValue.join(', ');
  }
});

function change(value: string): void {
  text.value = value;
  typed.set(value);
}
</script>

<template>
  <LabeledInput
    :value="text"
    :label="label"
    :placeholder="placeholder"
    :mode="mode"
    spellcheck="false"
    @update:value="change"
    @blur="typed.flush"
  />
</template>

export { default as LabeledSelect } from '@shell/components/form/LabeledSelect.vue';

// Apart from the other components because they are large, and few views need them.
export { default as KeyValue } from '@shell/components/form/KeyValue.vue';
export { default as Taints } from '@shell/components/form/Taints.vue';

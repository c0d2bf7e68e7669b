import { onBeforeUnmount, onMounted, ref, type Ref } from 'vue';

/**
 * Whether an element's tab is showing. The shell mounts hidden tabs and gives them no sign of being shown.
 * Size tells where an IntersectionObserver would not: scrolling away is not leaving.
 */
export function useVisible(element: Ref<HTMLElement | undefined>): Ref<boolean> {
  const visible = ref(false);
  const observer = new ResizeObserver(() => {
    visible.value = Boolean(element.value?.offsetWidth);
  });

  onMounted(() => element.value && observer.observe(element.value));
  onBeforeUnmount(() => observer.disconnect());

  return visible;
}

import { onBeforeUnmount, onMounted, ref, type Ref } from 'vue';

export interface Visibility {
  visible: Ref<boolean>;
  /** Stays true, so that what the user typed survives a look at another tab. */
  wasShown: Ref<boolean>;
}

/**
 * Whether an element's tab is showing. The shell mounts hidden tabs and gives them no sign of being shown.
 * Size tells where an IntersectionObserver would not: scrolling away is not leaving.
 */
export function useVisibility(element: Ref<HTMLElement | undefined>): Visibility {
  const visible = ref(false);
  const wasShown = ref(false);
  const observer = new ResizeObserver(() => {
    // Rendering inside the callback would resize the element again, which browsers report as an error.
    setTimeout(() => {
      visible.value = Boolean(element.value?.offsetWidth);
      wasShown.value ||= visible.value;
    });
  });

  onMounted(() => element.value && observer.observe(element.value));
  onBeforeUnmount(() => observer.disconnect());

  return { visible, wasShown };
}

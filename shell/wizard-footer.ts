import { onBeforeUnmount, onMounted, shallowRef, type Ref, type ShallowRef } from 'vue';

/** A place just above the form's Save button, in view from every tab. Absent when the form has no footer that we know. */
export function useFooterSlot(inside: Ref<HTMLElement | undefined>): ShallowRef<HTMLElement | undefined> {
  const slot = shallowRef<HTMLElement>();

  onMounted(() => {
    const footer = inside.value?.closest('.cru')?.querySelector<HTMLElement>('.cru__footer');

    if (footer) {
      slot.value = document.createElement('div');
      Object.assign(slot.value.style, { position: 'sticky', bottom: `${ footer.offsetHeight }px`, zIndex: '2', background: 'var(--body-bg)' });
      footer.before(slot.value);
    }
  });
  onBeforeUnmount(() => slot.value?.remove());

  return slot;
}

/** Switches the form to the tab that contains `inside`. */
export function showTab(inside: HTMLElement | undefined): void {
  const name = inside?.closest('[role=tabpanel]')?.id;

  inside?.closest('.cru')?.querySelector<HTMLElement>(`[data-testid="btn-${ name }"]`)?.click();
}

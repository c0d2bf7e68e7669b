/** For a button that its own action removes: moves the focus to the section around it, so a keyboard user keeps their place. */
export function keepFocusInSection(event: Event): void {
  (event.currentTarget as HTMLElement).closest<HTMLElement>('[tabindex="-1"]')?.focus({ preventScroll: true });
}

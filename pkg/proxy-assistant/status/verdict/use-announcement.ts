import { ref, watch, type Ref } from 'vue';

const QUIET_MS = 30_000;

/** Text for a live region. A new headline or cause is announced at once; a rollout's changing counts only now and then. */
export function useAnnouncement(headline: () => string, detail: () => string, cause: () => string | undefined): Ref<string> {
  const announcement = ref('');
  let announcedAt = 0;

  watch([headline, detail, cause], ([title, text, code], [previousTitle, , previousCode], onCleanup) => {
    if (title !== previousTitle || code !== previousCode) {
      announcedAt = 0;
    }

    const timer = setTimeout(() => {
      announcement.value = `${ title }. ${ text }`;
      announcedAt = Date.now();
    }, Math.max(0, announcedAt + QUIET_MS - Date.now()));

    onCleanup(() => clearTimeout(timer));
  });

  return announcement;
}

import { computed, ref, watch, type ComputedRef } from 'vue';
import { useT } from '~/shell/i18n';

/** Such as "3 min ago", kept current. Empty while there is no time to tell. */
export function useAge(time: () => number | undefined): ComputedRef<string> {
  const t = useT();
  const now = ref(0);

  watch(time, (since, _, onCleanup) => {
    now.value = Date.now();
    if (since !== undefined) {
      const timer = setInterval(() => {
        now.value = Date.now();
      }, 1000);

      onCleanup(() => clearInterval(timer));
    }
  }, { immediate: true });

  return computed(() => {
    const since = time();

    if (since === undefined) {
      return '';
    }

    const seconds = Math.max(0, Math.floor((now.value - since) / 1000));

    if (seconds < 60) {
      return t('status.age.seconds', { count: seconds });
    }

    return seconds < 7200 ? t('status.age.minutes', { count: Math.floor(seconds / 60) }) : t('status.age.hours', { count: Math.floor(seconds / 3600) });
  });
}

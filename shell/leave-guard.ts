import { getCurrentInstance, onBeforeUnmount } from 'vue';

interface Route {
  path: string;
  query: object;
}

interface Router {
  beforeEach(guard: (to: Route, from: Route) => boolean): () => void;
}

/** Asks before the user leaves the page, for as long as `question` returns one. A change of tab changes only the hash. */
export function useLeaveGuard(question: () => string | undefined): void {
  const router = getCurrentInstance()?.appContext.config.globalProperties.$router as unknown as Router;
  const pageOf = ({ path, query }: Route): string => JSON.stringify([path, query]);
  const stopGuarding = router.beforeEach((to, from) => {
    const text = pageOf(to) === pageOf(from) ? undefined : question();

    return !text || window.confirm(text);
  });
  const onUnload = (event: Event): unknown => question() && event.preventDefault();

  window.addEventListener('beforeunload', onUnload);
  onBeforeUnmount(() => {
    stopGuarding();
    window.removeEventListener('beforeunload', onUnload);
  });
}

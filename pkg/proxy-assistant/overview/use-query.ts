import { ref, watch, type Ref } from 'vue';
import { useHost } from '~/shell/host';

/** Text values that live in the page's URL, so that a link, a reload and Back show the same view. A default is left out of the URL. */
export function useQuery<Name extends string>(defaults: Record<Name, string>): Ref<Record<Name, string>> {
  const host = useHost();
  const { path } = host.$route;
  const names = Object.keys(defaults) as Name[];
  const valueInUrl = (name: Name): string => [host.$route.query[name]].flat()[0] ?? defaults[name];
  const fromUrl = (): Record<Name, string> => Object.fromEntries(names.map((name) => [name, valueInUrl(name)])) as Record<Name, string>;
  const values = ref(fromUrl()) as Ref<Record<Name, string>>;
  let writing = 0;

  watch(values, async (now) => {
    const query = Object.fromEntries(names.map((name) => [name, now[name] === defaults[name] ? undefined : now[name]]));

    writing++;
    await host.$router.replace({ query: { ...host.$route.query, ...query } }).finally(() => writing--);
  }, { deep: true });

  // The URL lags behind typing, so it is followed only when something else changed it.
  watch(() => host.$route.query, () => writing === 0 && host.$route.path === path && Object.assign(values.value, fromUrl()));

  return values;
}

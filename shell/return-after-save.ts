import { getCurrentInstance } from 'vue';
import type { ClusterModel } from './cluster';
import { useHost } from './host';
import { PROVISIONING_CLUSTER } from './plugin';

interface Route {
  name?: string;
  path: string;
  fullPath: string;
}

interface Router {
  currentRoute: { value: Route };
  beforeEach(guard: (to: Route) => string | undefined): () => void;
}

const LIST_ROUTE = 'c-cluster-product-resource';

/**
 * After Save, the stock form goes to the list of clusters. Call the result just before opening the form,
 * and a save comes back to the current page instead.
 */
export function useReturnAfterSave(): (cluster: ClusterModel) => void {
  const router = getCurrentInstance()?.appContext.config.globalProperties.$router as unknown as Router;
  const byId = useHost().$store.getters['management/byId'];

  return ({ metadata: { namespace, name } }) => {
    const { path, fullPath } = router.currentRoute.value;
    const savedPart = (): string => {
      const { spec, metadata } = byId<{ spec?: object; metadata?: { annotations?: object } }>(PROVISIONING_CLUSTER, `${ namespace }/${ name }`) ?? {};

      return JSON.stringify([spec, metadata?.annotations]);
    };
    const before = savedPart();

    const stop = router.beforeEach((to) => {
      // The form is the same page with another query.
      if (to.path === path) {
        return undefined;
      }
      stop();

      return to.name === LIST_ROUTE && to.path.endsWith(PROVISIONING_CLUSTER) && savedPart() !== before ? fullPath : undefined;
    });
  };
}

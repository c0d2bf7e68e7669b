import { toEnv } from '../objects/downstream-workloads';
import type { EnvVar } from '../store/types';

export const PROXY = 'http://proxy.example.com:3128';

export const OLD_PROXY = 'http://old-proxy.example.com:8080';

export const NO_PROXY = 'localhost,127.0.0.0/8,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,169.254.169.254,.svc,.cluster.local';

export const proxyEnv = (proxy: string = PROXY, noProxy: string = NO_PROXY): EnvVar[] => toEnv({ HTTP_PROXY: proxy, HTTPS_PROXY: proxy, NO_PROXY: noProxy });

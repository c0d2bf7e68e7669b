import { readConfig } from '~/pkg/core/formats/read/read-config';

export const PROXY = 'http://proxy.example.com:3128';
export const LIST = 'localhost,127.0.0.0/8,10.0.0.0/8,.svc,.cluster.local';
export const PLAIN = { HTTP_PROXY: PROXY, HTTPS_PROXY: PROXY, NO_PROXY: LIST };

export const asMap = (env) => Object.fromEntries(env.map(({ name, value }) => [name, value]));
export const valuesOf = (source) => asMap(readConfig(source)[0].input.env);
export const notesOf = (source) => readConfig(source)[0].notes.join('\n');

export function refusalOf(source) {
  try {
    return `read as ${ JSON.stringify(readConfig(source)) }`;
  } catch (error) {
    return `${ error.name }: ${ error.message }`;
  }
}
